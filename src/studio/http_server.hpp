#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

namespace pendula {

struct HttpRequest {
  /// Without its first slash.
  std::string name;
  bool post = false;
  std::string body;
};

struct HttpReply {
  std::string body;
  std::string type = "application/json";
  int status = 200;
  /// In place of the body.
  std::filesystem::path file;
};

/// Listens on loopback, and passes on only the requests that come from its own page: those with its token,
/// its Host and no foreign Origin.
class HttpServer {
 public:
  static constexpr std::size_t most_body_bytes = 8 << 20;

  /// Port 0 picks a free one. Throws if the port cannot be had.
  explicit HttpServer(int port);
  ~HttpServer();

  [[nodiscard]] const std::string& token() const { return token_; }
  [[nodiscard]] std::string address() const;

  /// Answers on other threads until `wait` returns, and then lets the answers that have begun finish.
  /// `answer` must not throw.
  void serve(const std::function<HttpReply(const HttpRequest&)>& answer, const std::function<void()>& wait);

 private:
  struct Listener;
  std::unique_ptr<Listener> listener_;
  std::string token_;
  int port_ = 0;
};

}  // namespace pendula
