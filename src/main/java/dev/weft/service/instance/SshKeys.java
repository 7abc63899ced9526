package dev.weft.service.instance;

import static java.util.Objects.requireNonNullElse;

import dev.weft.platform.net.InvalidValue;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Validates public keys in the format of {@code authorized_keys}, without options. No error quotes a key, in case a
 * private key was sent by mistake.
 */
public final class SshKeys {
    private static final int MAX_KEYS = 32;
    private static final int ED25519_BYTES = 32;
    private static final int FEWEST_RSA_BITS = 1024;
    private static final String RSA = "ssh-rsa";
    private static final String ED25519 = "ssh-ed25519";
    private static final String SECURITY_KEY_ED25519 = "sk-ssh-ed25519@openssh.com";

    /** The key types that a current OpenSSH server accepts by default. */
    private static final List<String> TYPES = List.of(
            ED25519,
            RSA,
            "ecdsa-sha2-nistp256",
            "ecdsa-sha2-nistp384",
            "ecdsa-sha2-nistp521",
            SECURITY_KEY_ED25519,
            "sk-ecdsa-sha2-nistp256@openssh.com");

    private static final Pattern LINE = Pattern.compile(
            "(?<type>[\\w@.-]{1,64}) (?<data>[A-Za-z0-9+/]{1,4000}={0,2})(?<comment>( \\P{Cntrl}{0,255})?)");

    private SshKeys() {}

    /**
     * Validates a request's keys, and returns them with single spaces between their parts. Stored keys are never
     * checked again.
     */
    public static List<String> check(@Nullable List<String> given) {
        List<String> keys = requireNonNullElse(given, List.of());
        if (keys.size() > MAX_KEYS) {
            throw new InvalidValue("sshKeys", keys.size() + " keys are too many; the limit is " + MAX_KEYS);
        }
        return IntStream.range(0, keys.size())
                .mapToObj(i -> parse(keys.get(i), "sshKeys[" + i + "]"))
                .toList();
    }

    private static String parse(String key, String field) {
        Matcher line = LINE.matcher(key.replaceAll("\\h+", " ").strip());
        if (!line.matches()) {
            throw new InvalidValue(
                    field, "this is not an OpenSSH public key; give one line such as \"ssh-ed25519 AAAA... comment\"");
        }
        String type = line.group("type");
        if (!TYPES.contains(type)) {
            throw new InvalidValue(field, "the key's type must be one of " + String.join(", ", TYPES));
        }
        byte[] data;
        int bits;
        try {
            data = Base64.getDecoder().decode(line.group("data"));
            bits = readBits(type, new ByteArrayBuffer(data));
        } catch (IOException | RuntimeException unreadable) {
            throw new InvalidValue(
                    field, "this is not a whole " + type + " key; copy all of the line from its .pub file again");
        }
        if (type.equals(RSA) && bits < FEWEST_RSA_BITS) {
            throw new InvalidValue(
                    field, "this RSA key has " + bits + " bits, and OpenSSH needs at least " + FEWEST_RSA_BITS);
        }
        return type + " " + Base64.getEncoder().encodeToString(data) + line.group("comment");
    }

    /** Reads the whole key and returns its size. */
    private static int readBits(String type, Buffer data) throws IOException {
        boolean whole = data.getString().equals(type);
        int bits;
        if (type.equals(ED25519) || type.equals(SECURITY_KEY_ED25519)) {
            // To make such a key the library would add a security provider to the JVM, so only its fields are read.
            bits = Byte.SIZE * data.getBytes().length;
            whole &= bits == Byte.SIZE * ED25519_BYTES;
            if (type.equals(SECURITY_KEY_ED25519)) {
                whole &= !data.getString().isEmpty();
            }
        } else {
            data.rpos(0);
            bits = KeyUtils.getKeySize(data.getRawPublicKey());
        }
        if (!whole || data.available() > 0) {
            throw new IOException("The data is not that of one " + type + " key");
        }
        return bits;
    }
}
