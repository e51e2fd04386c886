//! Turns each record into the command line that should match it.

use crate::support::{self, Outcome, Sandbox};
use serde_json::Value;

pub struct Record(pub Value);

impl Record {
    pub fn text(&self, field: &str) -> Option<&str> {
        self.0[field].as_str()
    }

    pub fn bytes(&self, field: &str) -> Option<Vec<u8>> {
        self.text(field).map(crate::unhex)
    }

    pub fn number(&self, field: &str) -> Option<usize> {
        self.0[field].as_u64().map(|number| number as usize)
    }

    pub fn list(&self, field: &str) -> Vec<&str> {
        self.0[field].as_array().into_iter().flatten().map(|it| it.as_str().unwrap()).collect()
    }

    pub fn password(&self) -> Option<String> {
        self.bytes("password").map(|bytes| String::from_utf8(bytes).unwrap())
    }
}

pub fn load(name: &str) -> Vec<Record> {
    let path = format!("{}/tests/legacy/records/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let records: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    records.into_iter().map(Record).collect()
}

pub struct Case {
    pub record: Record,
    command: &'static str,
    pub options: Vec<String>,
    /// What only encryption needs, to repeat the recorded random choices.
    encrypt_options: Vec<String>,
    pub ciphertext: Option<Vec<u8>>,
    pub is_deterministic: bool,
    pub block_len: usize,
}

impl Case {
    fn new(record: Record, command: &'static str, options: &str, block_len: usize) -> Self {
        let ciphertext = ["ciphertext", "output", "file"].iter().find_map(|it| record.bytes(it));
        let options = options.split_whitespace().map(String::from).collect();
        let encrypt_options = Vec::new();
        Self {
            record,
            command,
            options,
            encrypt_options,
            ciphertext,
            is_deterministic: true,
            block_len,
        }
    }

    /// Adds `option` if the record has `field`.
    fn with(mut self, option: &str, field: &str) -> Self {
        let value = match field {
            "password" => self.record.password(),
            _ => self.record.text(field).map(String::from),
        };
        self.options.extend(value.into_iter().flat_map(|value| [option.into(), value]));
        self
    }

    pub fn run(&self, sandbox: &Sandbox, action: &str, input: &[u8]) -> Outcome {
        if let Some(file) = self.record.bytes("password_file") {
            sandbox.write("password", file);
        }
        let flag = if self.command == "enc" { &format!("-{}", &action[..1]) } else { action };
        let mut command = sandbox.command([self.command, flag]);
        command.args(&self.options);
        if action == "encrypt" {
            command.args(&self.encrypt_options);
        }
        support::run(&mut command, input)
    }
}

pub fn openssl() -> Vec<Case> {
    let case = |record: Record| {
        let args = record.list("args").join(" ");
        let mut options = format!("-{} {args}", record.text("cipher").unwrap());
        let mut encrypt_options = Vec::new();
        if args.contains("-S") {
            let is_old = record.text("tool").unwrap().contains("1.1.1");
            encrypt_options.extend(is_old.then(|| "-header".into()));
        } else if let Some(salt) = record.text("salt").filter(|salt| !salt.is_empty()) {
            encrypt_options.extend(["-S", salt, "-header"].map(String::from));
        }
        let from_file = match record.text("password_option") {
            Some("-kfile") => " -kfile password",
            Some(_) => " -pass file:password",
            None => "",
        };
        options += from_file;
        let case = Case { encrypt_options, ..Case::new(record, "enc", &options, 16) };
        let case = case.with("-K", "key").with("-iv", "iv");
        if from_file.is_empty() { case.with("-k", "password") } else { case }
    };
    load("openssl-enc").into_iter().map(case).collect()
}

fn mcrypt_block_len(algorithm: &str) -> usize {
    algorithm.strip_prefix("rijndael-").unwrap().parse::<usize>().unwrap() / 8
}

pub fn libmcrypt() -> Vec<Case> {
    let case = |record: Record| {
        let block_len = mcrypt_block_len(record.text("algorithm").unwrap());
        let case = Case::new(record, "mcrypt", "", block_len);
        case.with("-a", "algorithm").with("-m", "mode").with("--key", "key").with("--iv", "iv")
    };
    load("libmcrypt").into_iter().map(case).collect()
}

/// Their filler is leftover memory, so they can only be read.
pub fn mcrypt_files() -> Vec<Case> {
    let case = |record: Record| {
        let options =
            format!("--file {}", record.list("args").join(" ").replace("-o ", "--keymode "));
        let block_len = mcrypt_block_len(record.list("args")[1]);
        let case =
            Case { is_deterministic: false, ..Case::new(record, "mcrypt", &options, block_len) };
        case.with("--key", "key").with("--key-text", "password")
    };
    load("mcrypt-cli").into_iter().map(case).collect()
}

pub fn dotnet() -> Vec<Case> {
    let case = |record: Record| {
        let Some(block_bits) = record.number("block_bits") else {
            let case =
                Case { is_deterministic: false, ..Case::new(record, "dotnet", "--envelope", 32) };
            return case.with("--password", "password");
        };
        let mut options = format!("--block-size {block_bits}");
        if let Some(bits) = record.number("feedback_bits") {
            options += &format!(" --feedback-size {bits}");
        }
        let is_deterministic = record.text("padding") != Some("iso10126");
        let case =
            Case { is_deterministic, ..Case::new(record, "dotnet", &options, block_bits / 8) };
        case.with("-m", "mode").with("--padding", "padding").with("--key", "key").with("--iv", "iv")
    };
    let records = load("dotnet-mono").into_iter();
    records.filter(|record| record.list("outputs").is_empty()).map(case).collect()
}

/// `enc` has all 25 sizes. Only `mcrypt` has OFB8, and only `dotnet` is as strict as phpseclib.
pub fn phpseclib() -> Vec<Case> {
    let case = |record: Record| {
        let (bits, mode) = (record.number("block_bits").unwrap(), record.text("mode").unwrap());
        let key_bits = 4 * record.text("key").unwrap().len();
        let (command, options, key, iv) = match mode {
            _ if record.text("error").is_some() => {
                ("dotnet", format!("--block-size {bits}"), "--key", "--iv")
            }
            "ofb8" => ("mcrypt", format!("-a rijndael-{bits} -m ofb"), "--key", "--iv"),
            _ => ("enc", format!("-rijndael-b{bits}-{key_bits}-{mode}"), "-K", "-iv"),
        };
        Case::new(record, command, &options, bits / 8).with(key, "key").with(iv, "iv")
    };
    load("phpseclib").into_iter().map(case).collect()
}
