package dev.weft.sandbox;

import dev.weft.platform.security.CallerResolver;
import dev.weft.platform.security.Permission;
import dev.weft.platform.security.Role;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.UriComponentsBuilder;

/**
 * Implements the parts of an OIDC provider that a browser's sign-in needs: discovery, keys, a login page and the code
 * exchange.
 */
@RestController
@RequestMapping(Issuer.PATH)
class SignInController {

    /** Each login is named after its one role. */
    static final List<String> LOGINS =
            Permission.USE_ENGINE.roles().stream().map(Role::id).toList();

    static final String PASSWORD = "weft";

    private static final Pattern OF_TENANT = Pattern.compile("(admin|viewer)@([\\w.-]{1,63})");

    private static final String PAGE = """
            <!doctype html><html lang="en"><meta charset="utf-8"><link rel="icon" href="/assets/weft.svg"><title>Sign in to the Weft sandbox</title>
            <style>
              body { font: 16px system-ui, sans-serif; max-width: 22rem; margin: 15vh auto; color: #1c2430 }
              input, button { display: block; box-sizing: border-box; width: 100%%; margin: .3rem 0 1rem; padding: .5rem; font: inherit }
              [role=alert] { color: #b3261e } small { color: #566070 }
            </style>
            <h1>Weft sandbox</h1><p role="alert">%s</p>
            <form method="post">
              <label>Login <input name="username" autofocus required></label>
              <label>Password <input name="password" type="password" required></label>
              <button>Sign in</button>
            </form>
            <small>Logins: %s; for a tenant, admin@NAME or viewer@NAME. The password is %s.</small>
            """;

    private record Tokens(String id, String access) {}

    private final Map<String, Tokens> tokensByCode = new ConcurrentHashMap<>();
    private final Issuer issuer;

    SignInController(Issuer issuer) {
        this.issuer = issuer;
    }

    @GetMapping("/.well-known/openid-configuration")
    Map<String, Object> discovery() {
        return Map.of(
                "issuer", issuer.url(),
                "authorization_endpoint", issuer.url() + "/authorize",
                "token_endpoint", issuer.url() + "/token",
                "jwks_uri", issuer.url() + "/keys",
                "response_types_supported", List.of("code"),
                "subject_types_supported", List.of("public"),
                "id_token_signing_alg_values_supported", List.of("RS256"));
    }

    @GetMapping("/keys")
    Map<String, Object> keys() {
        return issuer.publicKeys();
    }

    @GetMapping("/authorize")
    ResponseEntity<String> loginPage() {
        return page(HttpStatus.OK, "");
    }

    /** The form posts to its own URL, which still carries the client's parameters. */
    @PostMapping("/authorize")
    ResponseEntity<String> login(
            @RequestParam String username,
            @RequestParam String password,
            @RequestParam("redirect_uri") URI redirectUri,
            @RequestParam String state,
            @RequestParam String nonce) {
        Matcher ofTenant = OF_TENANT.matcher(username);
        if (!(LOGINS.contains(username) || ofTenant.matches()) || !PASSWORD.equals(password)) {
            return page(HttpStatus.UNAUTHORIZED, "That login or password is wrong.");
        }
        String code = UUID.randomUUID().toString();
        Map<String, Object> claims = new HashMap<>(Map.of("sub", username, "roles", List.of(username)));
        if (ofTenant.matches()) {
            claims.putAll(Map.of("roles", List.of("tenant-" + ofTenant.group(1)), "tenant", ofTenant.group(2)));
            claims.put("projects", List.of(CallerResolver.ALL_PROJECTS));
        }
        String access = issuer.sign(claims);
        claims.put("nonce", nonce);
        tokensByCode.put(code, new Tokens(issuer.sign("JWT", claims), access));
        URI back = UriComponentsBuilder.fromUri(redirectUri)
                .query("code={code}&state={state}")
                .build(code, state);
        return ResponseEntity.status(HttpStatus.SEE_OTHER).location(back).build();
    }

    @PostMapping("/token")
    ResponseEntity<Map<String, Object>> exchange(@RequestParam String code) {
        Tokens tokens = tokensByCode.remove(code);
        return tokens == null
                ? ResponseEntity.badRequest().body(Map.of("error", "invalid_grant"))
                : ResponseEntity.ok(Map.of(
                        "id_token",
                        tokens.id(),
                        "access_token",
                        tokens.access(),
                        "token_type",
                        "Bearer",
                        "expires_in",
                        Issuer.LIFETIME.toSeconds()));
    }

    private static ResponseEntity<String> page(HttpStatus status, String alert) {
        return ResponseEntity.status(status)
                .contentType(MediaType.TEXT_HTML)
                .body(PAGE.formatted(alert, String.join(", ", LOGINS), PASSWORD));
    }
}
