#include "studio/http_server.hpp"

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <cstring>
#include <fstream>
#include <future>
#include <list>
#include <optional>
#include <random>
#include <thread>
#include <utility>

#include <fmt/format.h>
#include <httplib.h>

#include "base/error.hpp"
#include "os/socket.hpp"

namespace pendula {

namespace {

constexpr const char* loopback = "127.0.0.1";

/// It compares in constant time, so that the timing does not reveal how much of a guess was right.
bool is_token(const std::string& given, const std::string& token) {
  unsigned difference = given.size() != token.size() ? 1 : 0;
  for (std::size_t i = 0; i < std::min(given.size(), token.size()); ++i)
    difference |= static_cast<unsigned char>(given[i] ^ token[i]);
  return difference == 0;
}

/// It is decided before any of the body is read.
std::optional<HttpReply> refusal_of(const httplib::Request& request, const std::string& token, int port) {
  const auto refuse = [](int status, const std::string& reason) {
    return HttpReply{reason + "\n", "text/plain", status};
  };
  const std::string host = request.get_header_value("Host");
  const std::string suffix = port == 80 ? "" : fmt::format(":{}", port);
  if (request.get_header_value_count("Host") != 1 ||
      (host != loopback + suffix && host != "localhost" + suffix))
    return refuse(403, "This is not the studio's host.");
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return refuse(403, "Other pages may not use the studio.");
  if (!is_token(request.get_param_value("token"), token))
    return refuse(403, "Open the whole address that `pendula studio` printed.");
  if (request.method != "GET" && request.method != "HEAD" && request.method != "POST")
    return refuse(405, "The studio takes GET and POST.");
  // The library would take a body of any size in these ways.
  const std::string length = request.get_header_value("Content-Length");
  if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
      (request.method == "POST" && length.empty()))
    return refuse(411, "A body must be sent plain, with its length.");
  std::uint64_t bytes = 0;
  const auto [end, error] = std::from_chars(length.data(), length.data() + length.size(), bytes);
  if (end != length.data() + length.size()) return refuse(400, "The length is not a number.");
  if (error == std::errc::result_out_of_range || bytes > HttpServer::most_body_bytes)
    return refuse(413, "The request is too large.");
  return std::nullopt;
}

/// It sends through a content provider, since the library would compress a plain body, which on loopback only
/// costs time.
void send(HttpReply reply, httplib::Response& response) {
  if (reply.status != 200) response.status = reply.status;
  if (std::error_code absent; !reply.file.empty()) {
    const auto in = std::make_shared<std::ifstream>(reply.file, std::ios::binary);
    const std::uintmax_t size = std::filesystem::file_size(reply.file, absent);
    if (absent) return send({"The video is gone.\n", "text/plain", 404}, response);
    response.set_header("Accept-Ranges", "bytes");
    response.set_content_provider(
        size, reply.type, [in](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
          std::string block(std::min<std::size_t>(length, 1 << 18), '\0');
          return in->seekg(static_cast<std::streamoff>(offset)).read(block.data(), std::ssize(block)) &&
                 sink.write(block.data(), block.size());
        });
  } else if (!reply.body.empty()) {
    const auto body = std::make_shared<const std::string>(std::move(reply.body));
    response.set_content_provider(
        body->size(), reply.type, [body](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
          return offset < body->size() &&
                 sink.write(body->data() + offset, std::min(length, body->size() - offset));
        });
  }
}

/// A new thread takes over the heap of the last that ended. A pool's threads would each keep their own, and
/// memory would creep up as they took turns to draw.
class ConnectionThreads : public httplib::TaskQueue {
 public:
  /// void, or in later versions of the library a bool that says whether the connection was taken.
  using Taken = decltype(std::declval<TaskQueue&>().enqueue({}));

  Taken enqueue(std::function<void()> serve) override {
    const auto ended = [](const std::future<void>& one) {
      return one.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    // An open connection holds a thread, and a browser opens six.
    constexpr std::size_t most = 24;
    while (running_.remove_if(ended) == 0 && running_.size() >= most)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    running_.push_back(std::async(std::launch::async, std::move(serve)));
    return static_cast<Taken>(true);
  }
  void shutdown() override { running_.clear(); }

 private:
  std::list<std::future<void>> running_;
};

}  // namespace

struct HttpServer::Listener : httplib::Server {};

HttpServer::HttpServer(int port) : listener_(std::make_unique<Listener>()) {
  std::random_device random;
  for (int i = 0; i < 4; ++i) token_ += fmt::format("{:08x}", random());

  // By default the library would share a port that another studio has.
  listener_->set_socket_options(allow_address_reuse);
  listener_->set_tcp_nodelay(true);
  errno = 0;
  port_ = port == 0                                 ? listener_->bind_to_any_port(loopback)
          : listener_->bind_to_port(loopback, port) ? port
                                                    : -1;
  if (port_ < 0) {
    throw RunError({},
                   errno == EADDRINUSE
                       ? fmt::format("port {} is in use", port)
                       : fmt::format("cannot listen on port {}: {}", port, std::strerror(errno)),
                   "choose another with --port, or --port 0 for a free one");
  }
}

HttpServer::~HttpServer() = default;

std::string HttpServer::address() const {
  return fmt::format("http://{}:{}/?token={}", loopback, port_, token_);
}

void HttpServer::serve(const std::function<HttpReply(const HttpRequest&)>& answer,
                       const std::function<void()>& wait) {
  httplib::Server& server = *listener_;
  server.new_task_queue = [] { return new ConnectionThreads; };
  server.set_keep_alive_max_count(100'000);
  server.set_keep_alive_timeout(1);
  server.set_payload_max_length(most_body_bytes);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy",
                               "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action "
                               "'none'; frame-ancestors 'none'"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
  server.set_pre_routing_handler([this](const httplib::Request& request, httplib::Response& response) {
    const auto refusal = refusal_of(request, token_, port_);
    if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
    send(*refusal, response);
    return httplib::Server::HandlerResponse::Handled;
  });
  const auto route = [&](const httplib::Request& request, httplib::Response& response) {
    send(answer({request.path.substr(1), request.method == "POST", request.body}), response);
  };
  // std::regex recurses for each character, so the length is bounded.
  const std::string names = "/[-a-z0-9./]{0,60}";
  server.Get(names, route).Post(names, route);

  std::atomic<bool> ended = false;
  const std::jthread listening([&] {
    server.listen_after_bind();
    ended = true;
  });
  while (!server.is_running() && !ended) std::this_thread::yield();
  wait();
  server.stop();
}

}  // namespace pendula
