//! Passing text and descriptors to another program, in a socket that becomes its standard input.
//!
//! Every descriptor of the server's stays marked to close when a program is run, so a child gets only what is sent to it.
//! The text may hold half a password, so it goes in a file that exists only in memory.

use std::fs::File;
use std::io::{self, IoSlice, IoSliceMut, Read, Seek, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;

use rustix::io::{FdFlags, fcntl_setfd};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

/// The most that Linux takes in one message.
const DESCRIPTORS_AT_ONCE: usize = 253;
const CONTROL_BYTES: usize = rustix::cmsg_space!(ScmRights(DESCRIPTORS_AT_ONCE));

/// Returns the end to read from. What is sent stays open for as long as that does.
pub fn pack(text: &[u8], descriptors: &[BorrowedFd]) -> io::Result<UnixStream> {
    let mut file = memory_file()?;
    file.write_all(text)?;
    file.rewind()?;
    let (sender, receiver) = UnixStream::pair()?;
    // Nobody reads until all is sent, so a wait would be for ever.
    sender.set_nonblocking(true)?;
    let all = [&[file.as_fd()], descriptors].concat();
    for some in all.chunks(DESCRIPTORS_AT_ONCE) {
        let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
        let mut control = SendAncillaryBuffer::new(&mut space);
        control.push(SendAncillaryMessage::ScmRights(some));
        sendmsg(
            &sender,
            &[IoSlice::new(&[0])],
            &mut control,
            SendFlags::empty(),
        )?;
    }
    Ok(receiver)
}

pub fn unpack(receiver: BorrowedFd) -> io::Result<(Vec<u8>, Vec<OwnedFd>)> {
    let mut descriptors = Vec::new();
    loop {
        let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        let mut byte = [0];
        let buffers = &mut [IoSliceMut::new(&mut byte)];
        if recvmsg(receiver, buffers, &mut control, RecvFlags::empty())?.bytes == 0 {
            break;
        }
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(some) = message {
                descriptors.extend(some);
            }
        }
    }
    for descriptor in &descriptors {
        fcntl_setfd(descriptor, FdFlags::CLOEXEC)?;
    }
    if descriptors.is_empty() {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let mut text = Vec::new();
    File::from(descriptors.remove(0)).read_to_end(&mut text)?;
    Ok((text, descriptors))
}

/// Lets go of a parcel that is on standard input, with whatever is still in it.
pub fn empty_standard_input() -> io::Result<()> {
    Ok(rustix::stdio::dup2_stdin(File::open("/dev/null")?)?)
}

#[cfg(any(target_os = "linux", target_os = "freebsd"))]
fn memory_file() -> io::Result<File> {
    use rustix::fs::{MemfdFlags, memfd_create};
    Ok(memfd_create("handover", MemfdFlags::CLOEXEC)?.into())
}

#[cfg(not(any(target_os = "linux", target_os = "freebsd")))]
fn memory_file() -> io::Result<File> {
    Err(io::Error::other("this system has no files in memory"))
}
