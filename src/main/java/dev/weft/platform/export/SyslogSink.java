package dev.weft.platform.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.platform.database.Json;
import dev.weft.platform.device.DeviceUnavailable;
import dev.weft.platform.device.Tls;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.Site;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.stereotype.Component;

/** Sends each entry as an RFC 5424 message, framed by its length, over TCP or TLS. */
@Component
@ConditionalOnProperty("weft.audit.syslog.url")
class SyslogSink implements AuditSink {
    private static final int AUDIT_INFO = 13 * 8 + 6;
    private static final int AUDIT_WARNING = 13 * 8 + 4;
    /** By default rsyslog takes 8,096 bytes, including the header. */
    private static final int LONGEST_ENTRY = 7500;

    /** @param url {@code tcp://host:port} or {@code tls://host:port} */
    @ConfigurationProperties(value = "weft.audit.syslog", ignoreUnknownFields = false)
    record Settings(@Nullable URI url, @DefaultValue Tls tls) {
        Settings {
            if (url != null && (url.getHost() == null || !url.toString().matches("(tcp|tls)://.+:[0-9]+"))) {
                throw new InvalidValue("weft.audit.syslog.url is not valid; write tls://host:6514 or tcp://host:514");
            }
        }
    }

    private final URI url;
    private final @Nullable SSLSocketFactory tls;
    private final String host;

    SyslogSink(Settings settings, Site site) {
        url = requireNonNull(settings.url());
        tls = url.getScheme().equals("tls")
                ? settings.tls().bundle().createSslContext().getSocketFactory()
                : null;
        host = site.name().replaceAll("[^!-~]", "-");
    }

    @Override
    public String name() {
        return "syslog";
    }

    @Override
    public Duration every() {
        return Duration.ZERO;
    }

    /**
     * Syslog has no acknowledgements. As the closest substitute, this closes its side of the connection and waits until
     * the receiver has read to the end and closed the other side.
     */
    @Override
    public void send(List<AuditFeed.Line> lines) {
        try (Socket plain = new Socket();
                Socket socket = connect(plain)) {
            // A receiver that stops reading would otherwise block a write for ever.
            CompletableFuture.delayedExecutor(2 * TIMEOUT.toSeconds(), TimeUnit.SECONDS)
                    .execute(() -> IOUtils.closeQuietly(plain));
            OutputStream out = new BufferedOutputStream(socket.getOutputStream());
            for (AuditFeed.Line line : lines) {
                byte[] message = message(line).getBytes(UTF_8);
                out.write((message.length + " ").getBytes(UTF_8));
                out.write(message);
            }
            out.flush();
            socket.shutdownOutput();
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new DeviceUnavailable(url + " gave no answer (" + e.getMessage() + ")", e);
        }
    }

    private Socket connect(Socket plain) throws IOException {
        plain.connect(new InetSocketAddress(url.getHost(), url.getPort()), (int) TIMEOUT.toMillis());
        if (tls == null) {
            return plain;
        }
        SSLSocket secure = (SSLSocket) tls.createSocket(plain, url.getHost(), url.getPort(), true);
        SSLParameters checksName = secure.getSSLParameters();
        checksName.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(checksName);
        return secure;
    }

    private String message(AuditFeed.Line line) {
        boolean troubling =
                switch (line.entry().outcome()) {
                    case REFUSED, FAILED, BLOCKED -> true;
                    case ACCEPTED, SUCCEEDED, CANCELLED -> false;
                };
        return "<%d>1 %s %s weft - audit - %s"
                .formatted(
                        troubling ? AUDIT_WARNING : AUDIT_INFO,
                        line.entry().at().truncatedTo(ChronoUnit.MICROS),
                        host,
                        fitted(line.json()));
    }

    /**
     * Cuts the detail of a long entry. A receiver splits a message that is too long, and may read the rest, which can be a
     * tenant's text, as further messages.
     */
    private static String fitted(String json) {
        String text = inAscii(json);
        while (text.length() > LONGEST_ENTRY) {
            ObjectNode entry = Json.read(text, ObjectNode.class);
            String detail = entry.path("detail").asText();
            if (detail.isEmpty()) {
                break;
            }
            text = inAscii(entry.put("detail", detail.substring(0, detail.length() / 2))
                    .put("detailCut", true)
                    .toString());
        }
        return text;
    }

    /**
     * Replaces non-ASCII characters with JSON escapes. RFC 5424 requires a byte-order mark before UTF-8 text, and a
     * receiver that keeps the mark would break the JSON.
     */
    private static String inAscii(String json) {
        return json.chars()
                .mapToObj(unit -> unit < 0x80 ? Character.toString(unit) : "\\u%04x".formatted(unit))
                .collect(joining());
    }
}
