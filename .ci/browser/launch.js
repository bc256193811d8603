// Starts the machine's own Chromium, or the one that CHROMIUM names.

import { execSync } from "node:child_process";
import { chromium } from "playwright-core";

export const launch = () =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
