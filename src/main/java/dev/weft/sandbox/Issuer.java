package dev.weft.sandbox;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import java.io.IOException;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.JwsHeader;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.JwtEncoder;
import org.springframework.security.oauth2.jwt.JwtEncoderParameters;
import org.springframework.security.oauth2.jwt.NimbusJwtEncoder;

/** Signs the sandbox's tokens. Weft checks them like any provider's, by discovery and a published key. */
public final class Issuer {

    static final String PATH = "/sandbox/oidc";
    static final Duration LIFETIME = Duration.ofHours(12);

    private final String url;
    private final JWKSet keys;
    private final JwtEncoder encoder;

    Issuer(String url, String key) throws IOException {
        this.url = url;
        try {
            this.keys = new JWKSet(RSAKey.parse(key));
        } catch (ParseException e) {
            throw new IOException("The sandbox's signing key is damaged; delete issuer-key.json", e);
        }
        this.encoder = new NimbusJwtEncoder(new ImmutableJWKSet<>(keys));
    }

    static String newKey() {
        try {
            return new RSAKeyGenerator(2048)
                    .keyIDFromThumbprint(true)
                    .generate()
                    .toJSONString();
        } catch (JOSEException e) {
            throw new IllegalStateException("Every JDK can make an RSA key", e);
        }
    }

    String url() {
        return url;
    }

    Map<String, Object> publicKeys() {
        return keys.toJSONObject(true);
    }

    /** Signs an access token, with the type header that RFC 9068 requires. */
    public String sign(Map<String, Object> claims) {
        return sign("at+jwt", claims);
    }

    /**
     * @param type the header's {@code typ}, which is {@code JWT} for an ID token
     * @param claims added to, or replacing, a valid issuer, audience and lifetime
     */
    public String sign(String type, Map<String, Object> claims) {
        Instant now = Instant.now();
        JwtClaimsSet all = JwtClaimsSet.builder()
                .issuer(url)
                .audience(List.of("weft"))
                .issuedAt(now)
                .expiresAt(now.plus(LIFETIME))
                .claims(defaults -> defaults.putAll(claims))
                .build();
        JwsHeader header = JwsHeader.with(SignatureAlgorithm.RS256).type(type).build();
        return encoder.encode(JwtEncoderParameters.from(header, all)).getTokenValue();
    }
}
