package dev.weft.sandbox;

import dev.weft.access.Actor;
import dev.weft.access.AuditEntry;
import dev.weft.access.AuditTrail;
import dev.weft.access.Caller;
import dev.weft.access.Role;
import dev.weft.api.Paging;
import dev.weft.net.Ip;
import dev.weft.store.Preparation;
import dev.weft.vpc.Perimeter;
import dev.weft.vpc.Registrar;
import dev.weft.vpc.Registration;
import java.util.Set;

/** Registers most of the demo fabric's hand-made networks, on the first start and before the port opens. */
class DemoNetworks extends Preparation {

    /** The rest are left for a newcomer to register. */
    private static final int REGISTERED = DemoFabric.HAND_MADE - 2;

    private static final Caller ADMIN =
            new Caller(new Actor("sandbox", null), Set.of(), Set.of(Role.PLATFORM_ADMIN), null, null);

    private final Registrar registrar;
    private final AuditTrail audit;

    DemoNetworks(Registrar registrar, AuditTrail audit) {
        super(0);
        this.registrar = registrar;
        this.audit = audit;
    }

    @Override
    protected void prepare() {
        // The audit trail knows what was registered before, even if it has been struck off since.
        var bySandbox = new AuditEntry.Filter(null, ADMIN.actor().subject(), null, null, null, null);
        int done = audit.list(ADMIN, bySandbox, new Paging(REGISTERED, null, null))
                .items()
                .size();
        for (int n = done + 1; n <= REGISTERED; n++) {
            Perimeter perimeter = n % 2 == 1 ? Perimeter.OPEN : Perimeter.CLOSED;
            Ip egress = perimeter == Perimeter.OPEN ? Ip.of("203.0.113." + n) : null;
            registrar.register(
                    ADMIN,
                    new Registration("pool-%02d".formatted(n), DemoFabric.handMadeVrf(n), perimeter, egress, null));
        }
    }
}
