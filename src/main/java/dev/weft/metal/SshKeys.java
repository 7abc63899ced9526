package dev.weft.metal;

import static java.util.Objects.requireNonNullElse;

import dev.weft.net.InvalidValue;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Public keys as {@code authorized_keys} has them, without options. */
public final class SshKeys {
    private static final int MAX_KEYS = 32;
    private static final Pattern KEY =
            Pattern.compile("(ssh|ecdsa|sk)-[\\w@.-]{1,60} [A-Za-z0-9+/]{1,4000}={0,2}( \\P{Cntrl}{0,255})?");

    private SshKeys() {}

    public static List<String> check(@Nullable List<String> given) {
        List<String> keys = requireNonNullElse(given, List.of());
        if (keys.size() > MAX_KEYS) {
            throw new InvalidValue("sshKeys", keys.size() + " keys are too many; the limit is " + MAX_KEYS);
        }
        for (int i = 0; i < keys.size(); i++) {
            // The value stays out of the message, in case it is a private key.
            if (!KEY.matcher(keys.get(i)).matches()) {
                throw new InvalidValue(
                        "sshKeys[" + i + "]",
                        "this is not an OpenSSH public key; give one line such as \"ssh-ed25519 AAAA... comment\"");
            }
        }
        return keys;
    }
}
