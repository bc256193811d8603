//! Nouns whose number cannot be told from their endings.

/// Plurals that have no singular, or that end as a singular would.
const PLURALS: &str =
    "scissors shears pliers clothes bellows gallows skis menus emus gnus tutus taxis khakis saris";

/// Singulars that end as a plural would.
const SINGULARS: &str = "alias arras atlas bias biceps canvas chaos cosmos crossroads fracas gas lens mews pancreas \
    rhinoceros series species summons thermos triceratops";

/// Stuffs. A word that as often names one thing, as "glass", "rope" and "cheese" do, is not here.
const UNCOUNTED: &str = "ammunition armor armour asbestos bacon baggage barley bedding beef blood bread broth bunting \
    butter cargo chalk charcoal clay clothing coal cocoa cordage cream crockery cutlery debris dirt dough dung \
    embroidery equipment fodder foliage food furniture garlic gear glue gold grain gravel gravy grease gruel hay honey \
    ice incense ink ivy jam jewellery jewelry junk kelp kindling knitting lace lard laudanum laundry lichen linen \
    litter luggage lumber machinery mead meat milk molasses money mortar moss mud mutton news oakum oatmeal oil paint \
    panelling paneling parsley pork porridge pottery rice rigging rubbish rubble rum rust saltpetre salt sand \
    scaffolding shrubbery silver slime smoke snow snuff soap soil soot soup stationery steam straw sugar tackle \
    tallow tar tinder tobacco treacle twine undergrowth venison vinegar washing wax wheat wool wreckage yarn yeast";

/// The endings of stuffs, which are stuffs alone too: "gunpowder", "sawdust", "rosewater".
const UNCOUNTED_ENDINGS: [&str; 10] = [
    "powder",
    "dust",
    "water",
    "ware",
    "seaweed",
    "grass",
    "flour",
    "firewood",
    "driftwood",
    "beeswax",
];

fn is_listed(list: &str, noun: &str) -> bool {
    list.split(' ').any(|listed| listed == noun)
}

/// Whether a noun is plural.
pub(super) fn is_plural(noun: &str) -> bool {
    if !noun.ends_with('s') || is_singular_in_s(noun) || is_uncounted(noun) {
        return false;
    }
    let ends_as_a_singular = ["ss", "us", "is"]
        .iter()
        .any(|ending| noun.ends_with(ending));
    is_listed(PLURALS, noun)
        || (!ends_as_a_singular && pluralizer::pluralize(noun, 1, false) != noun)
}

fn is_singular_in_s(noun: &str) -> bool {
    is_listed(SINGULARS, noun)
}

/// Whether a noun takes "some" and a singular verb.
pub(super) fn is_uncounted(noun: &str) -> bool {
    let is_a_stuff = UNCOUNTED_ENDINGS
        .iter()
        .any(|ending| noun.ends_with(ending));
    (is_a_stuff && !matches!(noun, "breakwater" | "backwater")) || is_listed(UNCOUNTED, noun)
}

/// The plural of a common noun.
pub(super) fn plural_of(noun: &str) -> String {
    match noun {
        "series" | "species" | "mews" | "crossroads" | "biceps" => noun.to_owned(),
        _ if is_singular_in_s(noun) => format!("{noun}es"),
        _ => pluralizer::pluralize(noun, 2, false),
    }
}
