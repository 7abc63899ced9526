package dev.weft.platform.security.web;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
import org.springframework.security.oauth2.jwt.Jwt;

/**
 * Refuses an ID token as the bearer. The same provider signs it and its audience is a client's ID, so where the API's audience is
 * the sign-in client's too, the usual checks let it pass.
 */
final class AccessTokenValidator implements OAuth2TokenValidator<Jwt> {
    /** The header types of RFC 9068. */
    static final List<String> ACCESS_TOKEN_TYPES = List.of("at+jwt", "application/at+jwt");

    @Override
    public OAuth2TokenValidatorResult validate(Jwt token) {
        if (saysAccessToken(token) || !isIdToken(token)) {
            return OAuth2TokenValidatorResult.success();
        }
        return OAuth2TokenValidatorResult.failure(new OAuth2Error(
                OAuth2ErrorCodes.INVALID_TOKEN,
                "It is an ID token. Send an access token; if this is one, give the API an audience that is not the ID of "
                        + "the client that asks for the token",
                null));
    }

    /** Keycloak gives the kind in a claim, and older releases of it put a nonce into access tokens too. */
    private static boolean saysAccessToken(Jwt token) {
        String type = String.valueOf(token.getHeaders().get("typ"));
        return ACCESS_TOKEN_TYPES.stream().anyMatch(type::equalsIgnoreCase)
                || "Bearer".equals(token.getClaimAsString("typ"));
    }

    /**
     * Weft's own sign-in always asks for a nonce. Another client's ID token shows itself by being addressed to the
     * client that asked for it.
     */
    private static boolean isIdToken(Jwt token) {
        List<String> audience = requireNonNullElse(token.getAudience(), List.of());
        String client = token.getClaimAsString("azp");
        return "ID".equals(token.getClaimAsString("typ"))
                || "id".equals(token.getClaimAsString("token_use"))
                || Stream.of("nonce", "at_hash", "c_hash").anyMatch(token::hasClaim)
                || (client != null && audience.contains(client));
    }
}
