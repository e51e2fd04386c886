// A C interface to Crypto++ for the benchmark. Ciphers and operations go by the benchmark's names.

#include <cryptopp/aes.h>
#include <cryptopp/camellia.h>
#include <cryptopp/gcm.h>
#include <cryptopp/modes.h>
#include <cryptopp/panama.h>
#include <cryptopp/square.h>

#include <functional>
#include <memory>
#include <string>

namespace {

using namespace CryptoPP;
using Job = std::function<void(byte *data, size_t len, byte *tag)>;

struct Keying {
  const byte *key;
  size_t key_len;
  const byte *iv;
  size_t iv_len;
};

template <class Mode> Job *stream(Keying k) {
  auto mode = std::make_shared<Mode>();
  if (mode->IsResynchronizable())
    mode->SetKeyWithIV(k.key, k.key_len, k.iv, k.iv_len);
  else
    mode->SetKey(k.key, k.key_len);
  return new Job([=](byte *data, size_t len, byte *) { mode->ProcessData(data, data, len); });
}

template <class Cipher> Job *gcm(Keying k) {
  auto mode = std::make_shared<typename GCM<Cipher>::Encryption>();
  mode->SetKeyWithIV(k.key, k.key_len, k.iv, k.iv_len);
  return new Job([=](byte *data, size_t len, byte *tag) {
    mode->EncryptAndAuthenticate(data, tag, 16, k.iv, k.iv_len, nullptr, 0, data, len);
  });
}

template <class Cipher> Job *rekey(Keying k) {
  auto cipher = std::make_shared<typename Cipher::Encryption>();
  return new Job([=](byte *data, size_t, byte *) {
    cipher->SetKey(k.key, k.key_len);
    cipher->ProcessBlock(data);
  });
}

template <class Cipher> Job *block_cipher(const std::string &op, Keying k) {
  if (op == "ECB-encrypt") return stream<typename ECB_Mode<Cipher>::Encryption>(k);
  if (op == "ECB-decrypt") return stream<typename ECB_Mode<Cipher>::Decryption>(k);
  if (op == "CBC-encrypt") return stream<typename CBC_Mode<Cipher>::Encryption>(k);
  if (op == "CBC-decrypt") return stream<typename CBC_Mode<Cipher>::Decryption>(k);
  if (op == "CTR") return stream<typename CTR_Mode<Cipher>::Encryption>(k);
  if (op == "GCM") return gcm<Cipher>(k);
  if (op == "key+block") return rekey<Cipher>(k);
  return nullptr;
}

} // namespace

extern "C" {

int shim_version() { return CRYPTOPP_VERSION; }

// Returns null for what Crypto++ lacks. The key and IV must outlive the job.
Job *shim_open(const char *cipher, const char *op, const byte *key, size_t key_len, const byte *iv,
               size_t iv_len) {
  const std::string name = cipher, family = name.substr(0, name.find('-'));
  const Keying k{key, key_len, iv, iv_len};
  if (family == "Camellia") return block_cipher<Camellia>(op, k);
  if (family == "AES") return block_cipher<AES>(op, k);
  if (family == "Square") return block_cipher<Square>(op, k);
  if (family == "PANAMA") return stream<PanamaCipher<LittleEndian>::Encryption>(k);
  return nullptr;
}

void shim_run(Job *job, byte *data, size_t len, byte *tag) { (*job)(data, len, tag); }

void shim_close(Job *job) { delete job; }
}
