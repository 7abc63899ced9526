package dev.weft.driver.netq;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.domain.ethernet.FaultEvent;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.site.SettingChecks;
import java.security.MessageDigest;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.Credentials;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The webhook's credentials, and how to read what it sends. Fields are named by JSON pointers.
 *
 * @param eventsAt where the body has an event, or a list of events
 * @param rules the rules that map events to faults, of which the first match applies. The defaults cover the event
 *     texts that NetQ documents
 */
@ConfigurationProperties(value = "weft.netq", ignoreUnknownFields = false)
record NetqSettings(
        @Nullable String username,
        @Nullable String password,
        @Nullable String apiKey,
        @DefaultValue("X-Api-Key") String apiKeyHeader,
        @DefaultValue("") String eventsAt,
        @DefaultValue("/message_type") String typeAt,
        @DefaultValue("/hostname") String deviceAt,
        @DefaultValue("/message") String textAt,
        @DefaultValue List<Mapping> rules) {

    /**
     * @param type must match the whole of an event's type
     * @param down is searched for in the event's text, as are {@code up} and {@code part}
     * @param part captures the port or the peer in its first group
     */
    record Mapping(
            FaultEvent.Kind kind,
            Pattern type,
            Pattern down,
            @Nullable Pattern up,
            @Nullable Pattern part) {
        Mapping {
            SettingChecks.required(kind, "a NetQ rule's kind");
            SettingChecks.required(type, "a NetQ rule's type");
            SettingChecks.required(down, "a NetQ rule's down");
            if (part == null
                    ? kind == FaultEvent.Kind.LINK || kind == FaultEvent.Kind.BGP
                    : part.matcher("").groupCount() == 0) {
                throw new InvalidValue("a NetQ rule for " + kind + " needs a part pattern with a capturing group");
            }
        }
    }

    private static final List<Mapping> DOCUMENTED = List.of(
            new Mapping(
                    FaultEvent.Kind.LINK,
                    words("link"),
                    words("to down"),
                    words("to up"),
                    words("Interface:\\s*(\\S+)")),
            new Mapping(
                    FaultEvent.Kind.BGP,
                    words("bgp"),
                    words("to failed"),
                    words("to established"),
                    words("peer (\\S+)")),
            new Mapping(FaultEvent.Kind.SWITCH, words("agent"), words("to rotten"), words("to fresh"), null),
            new Mapping(
                    FaultEvent.Kind.CONFIGURATION,
                    words("configdiff|agent"),
                    words("config file|switch rebooted"),
                    null,
                    null));

    NetqSettings {
        if ((username == null) != (password == null)
                || Stream.of(password, apiKey).anyMatch(secret -> secret != null && secret.isBlank())) {
            throw new InvalidValue(
                    "weft.netq needs a username with a password, or an api-key, and neither may be blank");
        }
        if (!Stream.of(eventsAt, typeAt, deviceAt, textAt)
                .allMatch(pointer -> pointer.isEmpty() || pointer.startsWith("/"))) {
            throw new InvalidValue("weft.netq names fields by JSON pointers, which start with a slash");
        }
        rules = rules.isEmpty() ? DOCUMENTED : rules;
    }

    private static Pattern words(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }

    /** If no credentials are configured, every request is rejected. */
    boolean admits(UnaryOperator<String> header) {
        return (apiKey != null && same(apiKey.strip(), header.apply(apiKeyHeader)))
                || (username != null
                        && password != null
                        && same(Credentials.basic(username, password, UTF_8), header.apply("Authorization")));
    }

    private static boolean same(String secret, String given) {
        return MessageDigest.isEqual(given.strip().getBytes(UTF_8), secret.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "NetqSettings";
    }
}
