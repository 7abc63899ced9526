package dev.weft.core.isolation;

import dev.weft.platform.device.DeviceText;
import dev.weft.platform.http.Digest;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Configuration that Weft neither wrote nor understands. It makes the verdict UNKNOWN until an admin accepts it.
 *
 * @param device the switch, or the same as {@code system} if it is not on one switch
 * @param content its settings in the vendor's own terms, without secrets
 */
public record Unreviewed(String system, String device, String path, List<String> content) {
    private static final Pattern SECRET = Pattern.compile(
            "(?i)(password|passphrase|secret|token|psk|key[-_](?:octet-)?string|md5|snmp(?:-server)? community|\\bkey(?= [07] | \"\\$)|"
                    + "(?:auth|authentication|private|shared)[-_]?key)"
                    + "( [0-9](?= ))? (\"(?:[^\"\\\\]++|\\\\.)*+\"|[^\\s\\\\\"]+)");

    public Unreviewed {
        content = content.stream()
                .map(line -> SECRET.matcher(line).replaceAll("$1 (hidden)"))
                .toList();
    }

    /** Identifies this exact content. It is the same on every device that has the same content at the same path. */
    public String digest() {
        return Digest.of(system + "\n" + path + "\n" + String.join("\n", content));
    }

    List<String> place() {
        return List.of(system, device, path);
    }

    /** Weft cannot tell whom it affects, so the gap concerns every tenant. */
    public Gap asGap() {
        return new Gap(
                system,
                device,
                null,
                DeviceText.shorten("Nobody has reviewed " + path + ": " + String.join("; ", content)));
    }
}
