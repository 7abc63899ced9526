package dev.weft.platform.settings;

import static java.util.stream.Collectors.toMap;

import dev.weft.platform.site.SiteFinding;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.web.server.Ssl;

/**
 * Keeps tokens from crossing the network in plain text. Without TLS, or a proxy that terminates it, Weft listens only
 * on loopback.
 */
public record Listeners(Binder settings) {
    private static final String ADDRESS = "server.address";
    private static final String MANAGEMENT_ADDRESS = "management.server.address";
    public static final String HOW_TO_OPEN =
            "Set weft.tls.certificate-file and key-file, or server.forward-headers-strategy: native if a proxy ends TLS.";

    /**
     * Returns loopback as the default address of each plain HTTP listener for which the site sets none. The telemetry
     * receivers use the server's address.
     */
    public Map<String, Object> defaults() {
        return unprotected().filter(name -> text(name).isEmpty()).collect(toMap(name -> name, name -> "127.0.0.1"));
    }

    List<SiteFinding> check() {
        return unprotected()
                .filter(name -> !text(name).isEmpty() && !isLoopback(text(name)))
                .map(name -> SiteFinding.fatal(
                        name,
                        text(name) + " is not a loopback address, and tokens would reach it in plain HTTP",
                        HOW_TO_OPEN))
                .toList();
    }

    /** The settings that hold the addresses of listeners which speak plain HTTP to their clients. */
    private Stream<String> unprotected() {
        if (text("server.forward-headers-strategy").matches("(?i)native|framework")) {
            return Stream.empty();
        }
        boolean tls = speaksTls("server.ssl", !text("weft.tls.certificate-file").isEmpty());
        String port = text("management.server.port");
        boolean apart = port.matches("[0-9]+")
                && (port.equals("0")
                        || !port.equals(
                                settings.bind("server.port", String.class).orElse("8080")));
        return Stream.concat(
                Stream.of(ADDRESS).filter(any -> !tls),
                Stream.of(MANAGEMENT_ADDRESS).filter(any -> apart && !speaksTls("management.server.ssl", tls)));
    }

    private boolean speaksTls(String prefix, boolean otherwise) {
        return settings.bind(prefix, Ssl.class).map(ssl -> ssl.isEnabled()).orElse(otherwise);
    }

    private String text(String name) {
        return settings.bind(name, String.class).orElse("").strip();
    }

    private static boolean isLoopback(String host) {
        try {
            return InetAddress.getByName(host).isLoopbackAddress();
        } catch (UnknownHostException unknown) {
            return false;
        }
    }
}
