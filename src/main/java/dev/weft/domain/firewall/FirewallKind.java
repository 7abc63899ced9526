package dev.weft.domain.firewall;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/**
 * Says who puts a VPC's rules on the firewall: an admin, or the driver of this name. A VPC keeps the kind that the site
 * had when its first rule was requested. Stored as its name in upper case.
 */
public record FirewallKind(@JsonValue String name) {
    public static final FirewallKind MANUAL = new FirewallKind("MANUAL");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public FirewallKind {
        name = name.toUpperCase(Locale.ROOT);
    }

    /** The value of {@code weft.firewall.driver} that selects it. */
    public String asSetting() {
        return name.toLowerCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return name;
    }
}
