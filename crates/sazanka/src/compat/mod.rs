//! Data written by `openssl enc`, mcrypt and .NET.
