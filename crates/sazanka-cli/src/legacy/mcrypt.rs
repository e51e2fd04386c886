//! `sazanka mcrypt`.

use super::failure;
use super::options::{Action, IvArgs, SecretArgs};
use super::transfer::DataArgs;
use crate::failure::{Failure, Result, note};
use sazanka::compat::mcrypt::{Algorithm, File, FileSettings, KeyMode, Mcrypt, Mode, Settings};
use sazanka::compat::{Iv, KeyRule};
use sazanka::suite::Padding;

pub(super) const EXAMPLES: &str = "\
Examples:
  sazanka mcrypt decrypt -a rijndael-256 -m ecb --key-text winter --trim-zeros --lines column.txt
  sazanka mcrypt decrypt -a rijndael-256 -m cbc --key-file key.hex --iv-from prefix data.bin
  sazanka mcrypt decrypt -p -o notes.txt notes.txt.nc       (a file of the mcrypt command)";

const FOR_PHP: [&str; 6] = ["key_rule", "padding", "trim_zeros", "iv", "iv_text", "iv_from"];

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// What to do
    action: Action,
    /// rijndael-128 (which is AES), rijndael-192, rijndael-256 or panama. The number is the BLOCK
    /// size. Without it, the data is a file of the mcrypt command
    #[arg(short, long, value_name = "NAME")]
    algorithm: Option<Algorithm>,
    /// ecb, cbc, cfb (8-bit), ncfb (whole block), ofb (8-bit), nofb (whole block), ctr or stream
    #[arg(short, long, value_name = "NAME")]
    mode: Option<Mode>,
    /// How the text became the key: text, utf16, hex, base64, a digest such as sha256, or a digest
    /// in hex digits such as md5-hex [default: text]
    #[arg(long, value_name = "RULE", requires = "algorithm", conflicts_with_all = ["key", "key_file"])]
    key_rule: Option<KeyRule>,
    /// Cut or zero-fill the key to this size [default: fill to 16, 24 or 32; in a file, 32]
    #[arg(short = 's', long, value_name = "BYTES", visible_alias = "keysize")]
    key_size: Option<usize>,
    /// Padding that the program added itself: pkcs7, ansix923, iso10126, iso7816 or none
    /// [default: zero, in ECB and CBC]
    #[arg(long, value_name = "P", requires = "algorithm")]
    padding: Option<Padding>,
    /// Remove the zero padding after decryption, and with it any zeros that ended the data
    #[arg(long, requires = "algorithm")]
    trim_zeros: bool,
    #[command(flatten)]
    file: FileArgs,
    #[command(flatten)]
    secret: SecretArgs,
    #[command(flatten)]
    iv: IvArgs,
    #[command(flatten)]
    data: DataArgs,
}

#[derive(clap::Args)]
#[group(conflicts_with_all = FOR_PHP)]
#[command(next_help_heading = "Files of the mcrypt command")]
struct FileArgs {
    /// The data is such a file, even though -a is given
    #[arg(long)]
    file: bool,
    /// The file has no header, so it needs the options that it was written with
    #[arg(short, long)]
    bare: bool,
    /// The file has no IV
    #[arg(long)]
    noiv: bool,
    /// How the passphrase became the key, as mcrypt names it [default: mcrypt-sha1]
    #[arg(long, value_name = "NAME")]
    keymode: Option<KeyMode>,
    /// Decrypt even if the checksum is wrong or of an unsupported kind
    #[arg(long)]
    ignore_checksum: bool,
}

impl FileArgs {
    fn any(&self) -> bool {
        self.file || self.bare || self.noiv || self.keymode.is_some() || self.ignore_checksum
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let direction = args.action.into();
    let mode = args.mode.or((args.algorithm == Some(Algorithm::Panama)).then_some(Mode::Stream));
    let iv = args.iv.get()?;
    match (args.algorithm, mode) {
        (Some(algorithm), Some(mode)) if !args.file.any() => {
            warn_of_iv(&iv, algorithm, mode);
            let mut settings = Settings::new(algorithm, mode);
            settings.key_rule = args.key_rule.unwrap_or_default();
            settings.key_len = args.key_size;
            settings.iv = iv;
            settings.padding = args.padding.unwrap_or(settings.padding);
            settings.trim_zeros = args.trim_zeros;
            settings.threads = args.data.threads();
            let format = Mcrypt::new(&settings, &args.secret.read(direction)?).map_err(failure)?;
            args.data.run(&format, direction)
        }
        (algorithm, mode)
            if iv != Iv::Default || !args.file.any() && (algorithm.is_some() || mode.is_some()) =>
        {
            Err(Failure::usage("data from PHP or libmcrypt needs both -a and -m")
                .hint("for a file of the mcrypt command, give neither, or add --file"))
        }
        (algorithm, mode) => {
            let mut settings = FileSettings::default();
            settings.algorithm = algorithm.unwrap_or(settings.algorithm);
            settings.mode = mode.unwrap_or(settings.mode);
            settings.key_mode = args.file.keymode.unwrap_or(settings.key_mode);
            settings.key_len = args.key_size.unwrap_or(settings.key_len);
            settings.bare = args.file.bare;
            settings.no_iv = args.file.noiv;
            settings.ignore_checksum = args.file.ignore_checksum;
            settings.threads = args.data.threads();
            let format = File::new(&settings, &args.secret.read(direction)?).map_err(failure)?;
            args.data.run(&format, direction)
        }
    }
}

fn warn_of_iv(iv: &Iv, algorithm: Algorithm, mode: Mode) {
    let needed = algorithm.iv_len(mode);
    match iv {
        _ if needed == 0 => {}
        Iv::Default if algorithm != Algorithm::Panama => {
            note("warning: no IV was given, so it is all zeros, as in libmcrypt");
        }
        Iv::Given(iv) if iv.len() != needed => note(format_args!(
            "warning: {algorithm} takes an IV of {needed} bytes, so the {} given are {}, as in old \
             PHP. The number in rijndael-N is the block size: AES-256 is rijndael-128",
            iv.len(),
            if iv.len() < needed { "filled with zeros" } else { "cut" },
        )),
        _ => {}
    }
}
