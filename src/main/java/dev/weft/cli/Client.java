package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.weft.platform.device.Tls;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import org.jspecify.annotations.Nullable;

/** Calls Weft as one caller. A path without a leading slash is below /api/v1. */
final class Client {
    private static final Duration PATIENCE = Duration.ofMinutes(6);
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int MOST_RETRIES = 5;

    record Reply(int status, String type, String text) {
        boolean isJson() {
            return type.matches("application/(problem\\+)?json.*");
        }

        JsonNode json() {
            return Json.parse(text, Exit.UNAVAILABLE, "the reply");
        }
    }

    private static final class NoTls extends SSLContext {
        NoTls() {
            super(null, null, "none");
        }
    }

    private final HttpClient http;
    private final String url;
    private final Map<String, String> headers;

    private Client(HttpClient http, String url, Map<String, String> headers) {
        this.http = http;
        this.url = url;
        this.headers = headers;
    }

    /** With no token yet. */
    static Client of(Profile profile) {
        HttpClient.Builder http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).connectTimeout(Duration.ofSeconds(10));
        Function<String, @Nullable Path> file =
                key -> profile.get(key).map(Path::of).orElse(null);
        if (profile.url().startsWith("https:")) {
            http.sslContext(
                    new Tls(file.apply("ca-file"), file.apply("client-certificate-file"), file.apply("client-key-file"))
                            .bundle()
                            .createSslContext());
        } else {
            // Left alone, the client would spend a third of a second on TLS that it never uses.
            http.sslContext(new NoTls()).sslParameters(new SSLParameters());
        }
        return new Client(http.build(), profile.url(), Map.of("Content-Type", "application/json"));
    }

    static String encode(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }

    Client with(String header, String value) {
        Map<String, String> more = new HashMap<>(headers);
        more.put(header, value);
        return new Client(http, url, more);
    }

    Client bearing(String token) {
        return with("Authorization", "Bearer " + token);
    }

    JsonNode get(String path) {
        return send("GET", path, new byte[0]).json();
    }

    Reply send(String method, String path, JsonNode body) {
        return send(method, path, Json.text(body, false).getBytes(UTF_8));
    }

    /** Every page of a list, or so many items of it. */
    List<JsonNode> all(String path, int most) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = get(
                    path + (path.contains("?") ? "&" : "?") + "limit=" + (most - items.size()) + "&cursor=" + cursor);
            page.path("items").forEach(items::add);
            cursor = page.path("nextCursor").asText("");
        } while (!cursor.isEmpty() && items.size() < most);
        return items;
    }

    /** Gives up on anything but a 2xx. */
    Reply send(String method, String path, byte[] body) {
        Reply reply = exchange(method, path, body);
        if (reply.status() / 100 == 2) {
            return reply;
        }
        JsonNode problem = reply.isJson() ? reply.json() : Json.object();
        if (!problem.has("code")) {
            throw new CommandFailure(Exit.UNAVAILABLE, url + " answered " + reply.status() + ", and not as Weft does");
        }
        throw new CommandFailure(
                Exit.ofStatus(reply.status()),
                problem.path("detail").asText() + " (" + problem.path("code").asText()
                        + (reply.status() >= 500
                                ? ", " + problem.path("correlationId").asText()
                                : "") + ")"
                        + problem.path("errors")
                                .valueStream()
                                .filter(error -> error.has("row"))
                                .map(error -> "\n  row " + error.path("row") + ", "
                                        + error.path("field").asText() + ": "
                                        + error.path("message").asText())
                                .collect(joining()));
    }

    /** A 429 has changed nothing, so any request may be sent again. One that names no short pause is final. */
    private HttpResponse<String> sendWithRetries(HttpRequest request) throws IOException, InterruptedException {
        for (int retries = 0; ; retries++) {
            HttpResponse<String> response = http.send(request, HttpResponse.BodyHandlers.ofString());
            String seconds = response.headers().firstValue("Retry-After").orElse("");
            if (response.statusCode() != TOO_MANY_REQUESTS
                    || retries == MOST_RETRIES
                    || !seconds.matches("[0-9]{1,2}")) {
                return response;
            }
            TimeUnit.SECONDS.sleep(Integer.parseInt(seconds));
        }
    }

    private Reply exchange(String method, String path, byte[] body) {
        try {
            HttpRequest.Builder request = HttpRequest.newBuilder(
                            URI.create(url + (path.startsWith("/") ? "" : "/api/v1/") + path))
                    .timeout(PATIENCE)
                    .method(method, HttpRequest.BodyPublishers.ofByteArray(body));
            headers.forEach(request::header);
            HttpResponse<String> response = sendWithRetries(request.build());
            return new Reply(
                    response.statusCode(),
                    response.headers().firstValue("Content-Type").orElse(""),
                    response.body());
        } catch (IllegalArgumentException unfit) {
            throw new CommandFailure(Exit.USAGE, "no request to \"" + url + "\" can be made: " + unfit.getMessage());
        } catch (IOException e) {
            throw new CommandFailure(
                    Exit.UNAVAILABLE,
                    url + " cannot be reached (" + (e instanceof ConnectException ? "no connection" : e)
                            + "); check WEFT_URL");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CommandFailure(Exit.UNAVAILABLE, "interrupted");
        }
    }
}
