package dev.weft.service.vpc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.weft.core.inventory.Fabric;
import dev.weft.core.pool.PoolValue;
import dev.weft.core.pool.Pools;
import dev.weft.domain.ethernet.FabricDriver;
import dev.weft.domain.ethernet.FabricDrivers;
import dev.weft.domain.ethernet.ObservedObject;
import dev.weft.domain.ethernet.ReadScope;
import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.site.Site;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** Registers pre-created networks after checking them against the controller, and unregisters them. */
@Service
public class PrecreatedNetworkService {

    /** @param faults the reasons why the network cannot be given to a tenant */
    public record Suitability(List<PrecreatedNetwork.RegisteredSegment> segments, List<String> faults) {}

    private final FabricDriver fabric;
    private final PrecreatedNetworks networks;
    private final VpcIdAllocator idAllocator;
    private final UnregisteredNetworks unregistered;
    private final Pools pools;
    private final Site site;
    private final AuditTrail audit;
    private final TransactionTemplate transactions;

    PrecreatedNetworkService(
            FabricDrivers drivers,
            PrecreatedNetworks networks,
            VpcIdAllocator idAllocator,
            UnregisteredNetworks unregistered,
            Pools pools,
            Site site,
            AuditTrail audit,
            TransactionTemplate transactions) {
        this.fabric = drivers.of(Fabric.FRONTEND);
        this.networks = networks;
        this.idAllocator = idAllocator;
        this.unregistered = unregistered;
        this.pools = pools;
        this.site = site;
        this.audit = audit;
        this.transactions = transactions;
    }

    public PrecreatedNetwork register(Caller caller, Registration request) {
        caller.require(Permission.MANAGE_SITE);
        if (site.isInfrastructure(request.vrfName())) {
            throw unfit(request, "it is one of the site's own VRFs");
        }
        PrecreatedNetworkCheck networkCheck =
                new PrecreatedNetworkCheck(request, fabric.observe(ReadScope.ofVrf(request.vrfName())), site);
        List<String> faults = networkCheck.faults();
        if (!faults.isEmpty()) {
            throw unfit(request, String.join("; ", faults));
        }
        return requireNonNull(
                transactions.execute(transaction -> store(caller, UUID.randomUUID(), request, networkCheck)));
    }

    /**
     * Checks whether a VRF can be adopted.
     *
     * @param seen the fabric's objects in the VRF, without the ports of the site's nodes
     */
    public Suitability judge(String vrf, List<ObservedObject> seen) {
        PrecreatedNetworkCheck networkCheck =
                new PrecreatedNetworkCheck(new Registration("any", null, null, null, null), seen, site);
        UUID keeper = unregistered.ownerOf(vrf, networkCheck.slots()).orElseGet(() -> keeperOf(vrf));
        return new Suitability(
                networkCheck.segments(),
                Stream.concat(
                                networkCheck.faultsForAdoption().stream(),
                                networkCheck.slots().stream()
                                        .filter(poolValue -> pools.isTaken(poolValue, keeper))
                                        .map(poolValue -> "its " + poolValue + " belongs to another network"))
                        .toList());
    }

    /**
     * Registers a VRF for adoption. If an earlier adoption of it was reversed, this reclaims the IDs that were
     * quarantined then.
     */
    void adopt(Caller caller, Registration request, List<ObservedObject> seen) {
        PrecreatedNetworkCheck networkCheck = new PrecreatedNetworkCheck(request, seen, site);
        networkCheck.faultsForAdoption().stream().findFirst().ifPresent(fault -> {
            throw unfit(request, fault);
        });
        UUID keeper = keeperOf(request.vrfName());
        pools.release(keeper);
        store(caller, keeper, request, networkCheck);
        networks.markAdopted(request.reference());
    }

    private static UUID keeperOf(String vrf) {
        return UUID.nameUUIDFromBytes(("VRF " + vrf).getBytes(UTF_8));
    }

    private PrecreatedNetwork store(Caller caller, UUID id, Registration request, PrecreatedNetworkCheck networkCheck) {
        unregistered.forget(request.vrfName(), networkCheck.slots());
        boolean needsAddress = request.egressAddress() == null
                && !request.isOpen()
                && !networkCheck.handoffs().isEmpty();
        Backing backing = networkCheck.backing(needsAddress ? idAllocator.egressAddress(id) : request.egressAddress());
        PrecreatedNetwork network = networks.insert(id, request, backing, networkCheck.segments());
        for (PoolValue poolValue : networkCheck.slots()) {
            if (!pools.claim(poolValue, id)) {
                throw unfit(request, "its " + poolValue + " belongs to another network");
            }
        }
        record(caller, "precreated-network.register", network);
        return network;
    }

    /** The network stays on the fabric, and keeps its IDs. */
    @Transactional
    public void unregister(Caller caller, String reference) {
        caller.require(Permission.MANAGE_SITE);
        PrecreatedNetwork network = networks.deleteFree(reference);
        unregistered.add(network);
        record(caller, "precreated-network.unregister", network);
    }

    private static Refusal unfit(Registration request, String why) {
        return new Refusal(
                Problem.UNFIT_NETWORK,
                request.vrfField(),
                "VRF " + request.vrfName() + " cannot be registered: " + why);
    }

    private void record(Caller caller, String action, PrecreatedNetwork network) {
        audit.done(
                caller.actor(),
                action,
                AuditEntry.Subject.of(null, network.reference()),
                "VRF " + network.backing().vrf() + ", perimeter " + network.perimeter());
    }
}
