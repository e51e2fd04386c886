use serde_json::{Value, json};

use crate::{column, json, near, refused, text};

#[test]
fn impossible_differentials_reach_the_known_lengths() {
    let camellia = json("impossible camellia");
    assert_eq!(
        column(&camellia["rounds"], "impossible").as_array().unwrap()[4..],
        [256, 196, 72, 4, 0]
    );
    assert_eq!(camellia["longest"][0]["all"][0], json!(["00000000a0000000", "00000000b0000000"]));
    let clefia = &json("impossible clefia --rounds 11")["longest"][0];
    assert_eq!(clefia["rounds"], 9);
    assert_eq!(clefia["all"], json!([["0a00", "0a00"], ["000a", "000a"]]));
    let aes = &json("impossible aes")["longest"][0];
    assert_eq!((&aes["rounds"], &aes["count"]), (&json!(4), &json!(256)));
}

#[test]
fn three_rounds_are_balanced_and_four_give_away_the_key() {
    for (cipher, len) in [("square", 16), ("bksq", 12), ("aes", 16), ("rijndael-b224", 28)] {
        let found = json(&format!("integral {cipher} --seed 7"));
        assert_eq!(found["rounds"][2]["fewest_balanced"], len, "{cipher}");
        assert_eq!(found["rounds"][3]["most_balanced"], 0, "{cipher}");
        let attack = &found["attack"][0];
        assert_eq!(attack["recovered_key"], attack["secret_key"], "{cipher}");
        assert_eq!(attack["secret_key"].as_str().unwrap().len(), 2 * len);
    }
}

#[test]
fn clefias_eight_round_saturation_holds_only_as_corrected() {
    let found = json("integral clefia --word-bits 5");
    let rows = &found["saturation"];
    assert_eq!(column(rows, "input"), json!(["CACC", "CCCA", "ACAA", "AAAC", "AACA", "CAAA"]));
    assert_eq!(column(rows, "output"), json!(["BUUU", "UUBU", "UUUU", "UUUU", "BUUU", "UUBU"]));
    assert_eq!(rows[2]["output_verdict"], "erratum");
    assert_eq!(found["real_saturation"][0]["output_verdict"], "not run");
}

#[test]
fn camellia_gives_table_12() {
    let rows = &json("linear-sum --rounds 5 --key-bits 256")["rounds"];
    assert_eq!(column(rows, "unknowns"), json!([1, 1, 1, 255, 256]));
}

#[test]
fn camellias_avalanche_is_complete_after_four_rounds() {
    let rows = &json("avalanche --rounds 4 --samples 2048")["rounds"];
    assert_eq!(column(rows, "stuck_cells"), json!([13568, 6656, 1280, 0]));
    assert_eq!(column(rows, "looks_random"), json!([false, false, false, true]));
    for (round, mean) in [11.96, 38.43, 58.96, 64.0].into_iter().enumerate() {
        near(&rows[round]["mean_bits_flipped"], mean, 0.1);
    }
}

#[test]
fn the_seed_decides_the_result_and_the_threads_do_not() {
    let run = |options| text(&format!("avalanche --samples 256 {options}"), "");
    assert_eq!(run("-j 1"), run("-j 3"));
    assert_ne!(run("--seed 2"), run("--seed 3"));
}

fn named<'a>(rows: &'a Value, name: &str) -> &'a Value {
    &rows.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()["value"]
}

#[test]
fn traces_show_the_standards_intermediate_values() {
    let key = "--key ffeeddccbbaa99887766554433221100";
    let clefia = json(&format!("trace clefia {key} --block 0x000102030405060708090A0B0C0D0E0F"));
    assert_eq!(named(&clefia["keys"], "RK0"), "f3e6cef9");
    assert_eq!(named(&clefia["states"], "round 1"), "af91ea5808090a0b1c56b7f700010203");
    let back =
        json(&format!("trace clefia {key} --decrypt --block de2bf2fd9b74aacdf1298555459494fd"));
    assert_eq!(back["states"][20], clefia["states"][0]);

    let aes = json(
        "trace aes --key 000102030405060708090a0b0c0d0e0f --block 00112233445566778899aabbccddeeff",
    );
    assert_eq!(named(&aes["keys"], "k10"), "13111d7fe3944a17f307a78b4d2b30c5");
    assert_eq!(named(&aes["states"], "round 1"), "89d810e8855ace682d1843d8cb128fe4");

    let block = "0123456789abcdeffedcba9876543210";
    let camellia = json(&format!("trace camellia --key {block} --block {block}"));
    assert_eq!(camellia["keys"].as_array().unwrap().len(), 3 + 4 + 18 + 4);
    assert_eq!(named(&camellia["states"], "ciphertext"), "67673138549669730857065648eabe43");
}

#[test]
fn wrong_sizes_are_refused() {
    refused("trace bksq --key 00 --block 00", "", 2, "96, 144, 192 bits, not 8");
    refused(&format!("trace square --key {} --block 00", "0".repeat(32)), "", 2, "16 bytes, not 1");
    refused("trace aes --key xy --block 00", "", 2, "--key is not hex");
    refused("avalanche square --rounds 9", "", 2, "only 8 rounds");
    refused("linear-sum --key-bits 160", "", 2, "not 160");
    refused("impossible rijndael-b256 --rounds 24", "", 1, "too large");
    refused("multi-s01 forgery --field-bits 8", "", 1, "too large");
}
