package dev.weft.service.instance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.platform.net.InvalidValue;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The three keys were made by ssh-keygen. */
class SshKeysTest {
    static final String ED25519 = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIDFRt6dyFU1w0l+AeH769eYTtrgo5A3Bdrb5k/ViNuTv";
    private static final String RSA =
            "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAAAgQC/acQt5KN/llYTRw/OgvoMC/lj4O0hzB4+9fpURgkOluj05pY0cimHs4ZuR5WJA8l/r6+7SxROp+eHTcXAy3NMBvUJkT1HLkCnwW/JoYL08ehZFanSmMiuSeNIGuzNKrCdLjUt8BrKUaH5/zor2HItnMA8uutfUeMCfnSjwhhq5w==";
    private static final String ECDSA =
            "ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTYAAAAIbmlzdHAyNTYAAABBBFohTQHfP8FjF9qNuFm7G+JJKMnmK3IfxtwajuDkqH/dTdYz1YhHZ5XXAnNDLSw3qRazypSXLru4/nW5M/wlMAA=";

    static Stream<String> keys() {
        return Stream.of(ED25519, RSA, ECDSA, onSecurityKey(ED25519), onSecurityKey(ECDSA));
    }

    /**
     * Converts a key to its security-key form, which has another type, the same fields, and then the name of its
     * application.
     */
    private static String onSecurityKey(String key) {
        Buffer plain = new ByteArrayBuffer(Base64.getDecoder().decode(key.split(" ")[1]));
        String type = "sk-" + plain.getString() + "@openssh.com";
        Buffer data = new ByteArrayBuffer();
        data.putString(type);
        data.putRawBytes(plain.getCompactData());
        data.putString("ssh:");
        return type + " " + Base64.getEncoder().encodeToString(data.getCompactData());
    }

    @ParameterizedTest
    @MethodSource("keys")
    void aKeyIsAcceptedWithAnySpacesOrTabsBetweenItsParts(String key) {
        assertThat(SshKeys.check(
                        List.of(key, key.replace(" ", "\t") + "\tmy laptop", key.replace(" ", "  ") + "  me\n")))
                .containsExactly(key, key + " my laptop", key + " me");
    }

    @ParameterizedTest
    @MethodSource("keys")
    void aKeyThatIsCutShortAnywhereIsRefused(String key) {
        for (int end = 0; end < key.replace("=", "").length(); end++) {
            List<String> given = List.of(key, key.substring(0, end));
            assertThatThrownBy(() -> SshKeys.check(given), "cut at %d", end)
                    .isInstanceOfSatisfying(
                            InvalidValue.class,
                            invalid -> assertThat(invalid.field()).isEqualTo("sshKeys[1]"));
        }
    }

    @Test
    void aKeyWhoseTypeIsMisspeltOrAnothersIsRefused() {
        assertRefused(ED25519.replace("ed25519", "ed25591"), "type must be one of ssh-ed25519, ssh-rsa");
        assertRefused(RSA.replace("ssh-rsa", "ssh-ed25519"), "not a whole ssh-ed25519 key");
        assertRefused(ECDSA.replace("nistp256", "nistp384"), "not a whole ecdsa-sha2-nistp384 key");
    }

    @Test
    void nothingMayFollowAKeyButItsComment() {
        assertRefused(ED25519 + "AAAA", "not a whole ssh-ed25519 key");
        assertRefused(ED25519 + " me\n" + RSA, "give one line");
    }

    private static void assertRefused(String key, String reason) {
        assertThatThrownBy(() -> SshKeys.check(List.of(key)))
                .isInstanceOf(InvalidValue.class)
                .hasMessageContaining(reason);
    }
}
