package dev.weft.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** Gets tokens from a sandbox, which issues one for any role without a login. */
record Tokens(Client sandbox, String url) {
    Tokens(Profile profile) {
        this(Client.of(profile), profile.url());
    }

    String of(String role, @Nullable String tenant) {
        ObjectNode claims = JsonNodeFactory.instance
                .objectNode()
                .put("subject", tenant == null ? role : role + "@" + tenant)
                .put("tenant", tenant);
        claims.putArray("roles").add(role);
        try {
            return sandbox.send("POST", "/sandbox/token", claims)
                    .json()
                    .path("token")
                    .asText();
        } catch (CommandFailure no) {
            throw no.exit == Exit.REFUSED
                    ? no
                    : new CommandFailure(no.exit, "this needs a running sandbox: " + no.getMessage());
        }
    }

    Client as(String role) {
        return sandbox.bearing(of(role, null));
    }
}
