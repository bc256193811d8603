use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{
    Saved, SavedChannel, SavedCharacter, SavedEntity, SavedProfile, SavedReminder, SavedStanding,
};
use crate::world::{AccountStanding, Channel, Profile, Reminder};

fn read<T: DeserializeOwned>(json: &str) -> T {
    serde_json::from_str(json).unwrap()
}

fn written(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap()
}

#[test]
fn every_field_of_an_entity_is_written_as_it_was_read() {
    let everything = concat!(
        r#"{"gone":true,"place":["OnTopOf",["a/b/c","a/b"]],"adrift":true,"state":{"origin":{"CopyOf":"a/b/d"},"lid":"Locked","#,
        r#""bolted":true,"locked_by_player":true,"found_until":4,"hidings":2,"#,
        r#""lit":false,"fuel_ms":5,"placement":1,"values":{"a":1,"b":true,"c":"d"},"#,
        r#""events":{"e":"No","f":{"Yes":"/player/ann"}},"context":{"air":"foggy"},"actor":"/player/bob","#,
        r#""maker":"/player/cai","keepsake":true},"body":{"present":true,"stance":"Lying","pose":"reading","face":"smiling","#,
        r#""came_by":"a/b/:up","attention":"a/b/c","eavesdropping":true,"discoveries":[["a/b/e",2,9]],"marks":["gash"],"traits":["seer"],"perception":{"sound":-3},"#,
        r#""languages":{"skills":{"cant":40},"chosen":["cant"],"speaking":"cant","next_lesson":7},"#,
        r#""graces":[{"with":"/player/bob","prep":"CloseTo","until":7}],"rebuffs":[["/player/cai",8]]},"#,
        r#""timers":[["BurnOut",1],[{"Every":2},2],[{"Schedule":2},2],[{"Signal":"s"},3],[{"EventEnds":"f"},4],[{"EffectEnds":"air"},5],"#,
        r#"[{"Heal":"gash"},6],[{"SenseReturns":"sound"},7],["FaceRelaxes",8],["GoHome",9],["Litter",10],"#,
        r#"["BlockEnds",11],[{"Restock":"a/b/d"},12]],"likeness":{"name":"hat","description":"Felt.","#,
        r#""measures":[1.0,2.0,3.0,4.0],"surface":true,"container":{"mouth":1.0,"capacity":2.0,"lid":"Open"},"#,
        r#""wear":[{"layer":"Armor","on":["Head"],"hides":["Face"],"sheer":true,"rank":1}],"guise":"hatted","#,
        r#""disguise":{"appearance":"pedlar","quality":2}}}"#,
    );
    let first_release = include_str!("../../../../tests/worlds/house/records-1.tsv")
        .lines()
        .filter_map(|row| row.split_once('\t'))
        .filter(|(key, _)| {
            !["/channel", "/profile", "/report"]
                .iter()
                .any(|other| key.starts_with(other))
        })
        .map(|(_, json)| json)
        .filter(|json| !json.contains(r#""origin":{"Player""#));
    let player = r#"{"place":["In",["a/b"]],"state":{"origin":"Player"},"body":{"present":true}}"#;
    for json in first_release.chain([everything, player]) {
        assert_eq!(written(Saved::from(read::<SavedEntity>(json))), json);
    }
}

#[test]
fn every_field_of_a_profile_is_written_as_it_was_read() {
    let json = concat!(
        r#"{"pronouns":"she/her","description":"Tall.","hair":"red","eyes":"grey","#,
        r#""appearance":"tall woman","acquaintances":[{"who":"/player/bob","named":true,"hearsay":true,"seen_as":"a man","since":1},"#,
        r#"{"who":"/player/cai","look":"pedlar","label":{"text":"Tom","namesakes":1},"seen_as":"a pedlar","since":2},"#,
        r#"{"look":"figure","heard":{"text":"Tom","figure":true},"seen_as":"a figure","since":3}],"#,
        r#""first_clothes":["/made/1"],"outfit_until":4,"application":"A smith.","#,
        r#""consent":[{"to":{"who":"/player/bob","label":"Bob","known_as":"Name"},"verb":"hug","answer":"Avoid"}],"#,
        r#""aliases":{"w":"whisper"},"preferred":["a/b/c"],"channels":["public"],"boards_left":[2],"time_zone":"Europe/London","#,
        r#""letters":[{"from":"/player/bob","at":1,"text":"Later."}],"display":{"width":60,"colour":true,"screen_reader":false,"charset":"Windows1252","prompt":true,"exits":true},"#,
        r#""brief":true,"hidden":true,"projects":true,"hints_shown":["Unheard","Approached","Asked","Fragment"]}"#,
    );
    let live = Profile::from(read::<SavedProfile>(json));
    assert_eq!(written(SavedProfile::from(&live)), json);
}

#[test]
fn every_field_of_a_channel_and_a_reminder_is_written_as_it_was_read() {
    let json = r#"{"founder":"/player/1","last_line":1,"last_used":2,"access":{"Private":{"members":["/player/1"],"invited":["/player/2"]}}}"#;
    let live = Channel::from(read::<SavedChannel>(json));
    assert_eq!(written(SavedChannel::from(&live)), json);
    let json = r#"{"event":1,"due":"2027-01-08T19:30:00Z","starts":"2027-01-08T20:00:00Z","title":"Ball","host":"/player/1","guests":["/player/2"]}"#;
    let live = Reminder::from(read::<SavedReminder>(json));
    assert_eq!(written(SavedReminder::from(&live)), json);
}

#[test]
fn every_field_of_a_character_and_an_account_is_written_as_it_was_read() {
    let json = r#"{"name":"Éowyn","account":4,"former_names":["Dernhelm"],"renamed_at":5,"has_applied":true}"#;
    let live = read::<SavedCharacter>(json).with_key("/player/1".into());
    assert_eq!(written(SavedCharacter::from(&live)), json);
    let json = concat!(
        r#"{"blocks":[{"who":"/player/cai","label":"a figure","known_as":"Figure","account":3,"by":"/player/1","#,
        r#""has_met_figure":true,"ends":3}],"muted_until":9,"characters_made":[1]}"#,
    );
    let live = AccountStanding::from(read::<SavedStanding>(json));
    assert_eq!(written(SavedStanding::from(&live)), json);
}
