package dev.weft.platform.web;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.security.oauth2.core.OAuth2Error;
import org.springframework.security.oauth2.core.OAuth2ErrorCodes;
import org.springframework.security.oauth2.core.OAuth2TokenValidator;
import org.springframework.security.oauth2.core.OAuth2TokenValidatorResult;
import org.springframework.security.oauth2.jwt.Jwt;

/**
 * Refuses an ID token that is sent as a bearer token. The same provider signs both kinds, and an ID token's audience is
 * the client's ID. So if that ID is also the API's audience, the usual checks would accept it.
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

    /**
     * Keycloak states the token's type in a claim. That is checked first, because older releases put a nonce into
     * access tokens too.
     */
    private static boolean saysAccessToken(Jwt token) {
        String type = String.valueOf(token.getHeaders().get("typ"));
        return ACCESS_TOKEN_TYPES.stream().anyMatch(type::equalsIgnoreCase)
                || "Bearer".equals(token.getClaimAsString("typ"));
    }

    /**
     * Weft's own sign-in always asks for a nonce, so its ID tokens have one. Another client's ID token is recognised by
     * its audience, which includes the client that requested it ({@code azp}).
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
