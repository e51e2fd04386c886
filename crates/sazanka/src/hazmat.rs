//! Bare ciphers and modes, whose safe use is up to the caller.
