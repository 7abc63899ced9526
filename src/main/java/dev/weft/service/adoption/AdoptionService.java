package dev.weft.service.adoption;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.weft.core.inventory.Hardware;
import dev.weft.core.isolation.Inspector;
import dev.weft.core.isolation.IsolationDomain;
import dev.weft.core.isolation.IsolationDomains;
import dev.weft.core.isolation.NodeGroupAdoption;
import dev.weft.core.isolation.SiteState;
import dev.weft.core.isolation.TenantAllocation;
import dev.weft.core.tenant.EffectiveQuotas;
import dev.weft.core.tenant.Projects;
import dev.weft.platform.audit.AuditEntry;
import dev.weft.platform.audit.AuditTrail;
import dev.weft.platform.database.Json;
import dev.weft.platform.device.DeviceText;
import dev.weft.platform.http.Problem;
import dev.weft.platform.http.Refusal;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.security.AccessScope;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.site.Site;
import dev.weft.service.instance.AdoptedServers;
import dev.weft.service.offboarding.Offboardings;
import dev.weft.service.vpc.AdoptedVpcs;
import dev.weft.service.vpc.PrecreatedNetworkService;
import dev.weft.service.vpc.Registration;
import dev.weft.service.vpc.Vpc;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionTemplate;

/** Lists what is unmanaged, and adopts it in one transaction. */
@Service
public class AdoptionService {
    public record Adopted(List<UUID> vpcIds, List<UUID> instanceIds) {}

    private final Inspector inspector;
    private final PrecreatedNetworkService precreatedService;
    private final AdoptedVpcs vpcs;
    private final AdoptedServers servers;
    private final IsolationDomains domains;
    private final Projects projects;
    private final Offboardings offboardings;
    private final AuditTrail audit;
    private final TransactionTemplate transactions;
    private final Site site;

    AdoptionService(
            Inspector inspector,
            PrecreatedNetworkService precreatedService,
            AdoptedVpcs vpcs,
            AdoptedServers servers,
            IsolationDomains domains,
            Projects projects,
            Offboardings offboardings,
            AuditTrail audit,
            TransactionTemplate transactions,
            Site site) {
        this.inspector = inspector;
        this.precreatedService = precreatedService;
        this.vpcs = vpcs;
        this.servers = servers;
        this.domains = domains;
        this.projects = projects;
        this.offboardings = offboardings;
        this.audit = audit;
        this.transactions = transactions;
        this.site = site;
    }

    public Unmanaged list(Caller caller) {
        caller.require(Permission.SEE_DEVICES);
        return scan().list();
    }

    public Adopted adopt(Caller caller, NewAdoption request) {
        AccessScope scope = caller.require(Permission.MANAGE_SITE);
        AdoptionScanner scanner = scan();
        Unmanaged found = scanner.list();
        found.unknown().stream().filter(gap -> gap.tenant() == null).findFirst().ifPresent(gap -> {
            throw new Refusal(Problem.UNAVAILABLE, "Nothing is adopted while a device cannot be read: " + gap.reason());
        });
        List<String> nodes = nodesOf(request, found);
        List<NodeGroupAdoption> adoptions = scanner.adoptions();
        adoptions.forEach(adoption ->
                checkGroup(adoption, request, nodes, scanner.inspection().site()));
        Map<String, UUID> ids = servers.idsFor(nodes);
        return requireNonNull(transactions.execute(transaction -> {
            EffectiveQuotas owner = projects.lock(scope, request.tenant(), request.project());
            offboardings.requireStaying(request.tenant());
            adoptions.forEach(adoption -> request.group(adoption.key()).ifPresent(group -> {
                requireNoServers(
                        request.tenant(),
                        adoption.key(),
                        "has servers in its own " + adoption.noun() + ", and so cannot take another");
                adoption.adopt(request.tenant(), group);
            }));
            List<Hardware> hardware = nodes.stream()
                    .map(node -> requireNonNull(
                                    scanner.inspection().site().nodes().get(node))
                            .hardware())
                    .toList();
            domains.all()
                    .forEach(domain -> domain.nodeAdoption()
                            .ifPresent(adoption -> adoption.adopt(scanner.inspection(), request.tenant(), hardware)));
            List<UUID> vpcIds = request.networks().stream()
                    .map(wanted -> {
                        Vpc vpc = vpcs.adopt(
                                caller,
                                owner,
                                wanted.name(),
                                new Registration(
                                        "adopted-" + UUID.randomUUID(),
                                        wanted.vrf(),
                                        wanted.perimeter(),
                                        wanted.egressAddress(),
                                        null),
                                scanner.in(wanted.vrf()));
                        found.network(wanted.vrf(), "networks")
                                .servers()
                                .forEach(server -> servers.adopt(
                                        owner,
                                        requireNonNull(ids.get(server.node())),
                                        server.node(),
                                        vpc,
                                        server.segments(),
                                        requireNonNull(request.addressesOrNone().get(server.node())),
                                        scanner.isOnSharedManagement(server)));
                        audit.done(
                                caller.actor(),
                                "vpc.adopt",
                                AuditEntry.Subject.of(vpc.tenant(), vpc.id()),
                                vpc.path() + ": " + Json.write(request));
                        return vpc.id();
                    })
                    .toList();
            return new Adopted(vpcIds, List.copyOf(ids.values()));
        }));
    }

    /**
     * Stops managing an adopted VPC and its servers. The devices keep the configuration, so its IDs do not return to
     * the pools and its nodes stay in maintenance.
     */
    @Transactional
    public void letGo(Caller caller, UUID vpcId) {
        AccessScope scope = caller.require(Permission.MANAGE_SITE);
        Vpc seen = vpcs.get(scope, vpcId);
        projects.lock(scope, seen.tenant(), seen.project());
        Vpc vpc = vpcs.lockIdle(vpcId);
        List<Hardware> nodes = servers.letGo(vpc);
        for (IsolationDomain<?, ?> domain : domains.all()) {
            domain.nodeAdoption().ifPresent(adoption -> adoption.letGo(vpc.tenant(), nodes));
            if (domain.attachment()
                    .filter(attachment -> nodes.stream().anyMatch(attachment::appliesTo))
                    .isPresent()) {
                domain.allocation().ifPresent(allocation -> abandon(allocation, vpc.tenant()));
            }
        }
        vpcs.letGo(vpc);
        audit.done(
                caller.actor(),
                "vpc.let-go",
                AuditEntry.Subject.of(vpc.tenant(), vpcId),
                vpc.path() + ": VRF " + vpc.backing().vrf());
    }

    private void abandon(TenantAllocation allocation, String tenant) {
        allocation.valueFor(tenant).ifPresent(value -> {
            requireNoServers(
                    tenant,
                    null,
                    "has other servers in " + allocation.describe(value)
                            + "; release those first, or they would share it with unmanaged servers");
            allocation.abandon(tenant);
        });
    }

    private void requireNoServers(String tenant, @Nullable String field, String otherwise) {
        if (servers.anyOf(tenant)) {
            throw new Refusal(Problem.IN_USE, field, tenant + " " + otherwise);
        }
    }

    private AdoptionScanner scan() {
        return new AdoptionScanner(inspector.inspect(), domains, vpcs.registeredVrfs(), precreatedService, site);
    }

    private static List<String> nodesOf(NewAdoption request, Unmanaged found) {
        List<String> nodes = new ArrayList<>();
        for (NewAdoption.AdoptedVrf wanted : request.networks()) {
            String field = "networks[" + request.networks().indexOf(wanted) + "].vrf";
            Unmanaged.Network network = found.network(wanted.vrf(), field);
            requireNone(network.conflicts(), field);
            network.servers().forEach(server -> nodes.add(server.node()));
        }
        if (!request.addressesOrNone().keySet().equals(Set.copyOf(nodes))
                || request.addressesOrNone().values().stream().anyMatch(Objects::isNull)) {
            throw new InvalidValue(
                    "addresses",
                    "give the address of each of these nodes and no other, so that none is handed out again: " + nodes);
        }
        return nodes;
    }

    /**
     * Requires the request to name the group that has exactly the adopted nodes. Otherwise the next reconciliation run
     * would move those nodes out of their group, or remove the group's other members.
     */
    private static void checkGroup(
            NodeGroupAdoption adoption, NewAdoption request, List<String> nodes, SiteState site) {
        Set<String> members = nodes.stream()
                .filter(node -> adoption.needsGroup(
                        requireNonNull(site.nodes().get(node)).hardware()))
                .collect(toCollection(TreeSet::new));
        Optional<String> named = request.group(adoption.key());
        if (named.isPresent() || !members.isEmpty()) {
            NodeGroupAdoption.Group group = adoption.unmanaged().stream()
                    .filter(it -> named.equals(Optional.of(it.id()))
                            && Set.copyOf(it.nodes()).equals(members))
                    .findFirst()
                    .orElseThrow(() -> new Refusal(
                            Problem.UNFIT_NETWORK,
                            adoption.key(),
                            "give the unmanaged " + adoption.noun() + " that has just the nodes " + members
                                    + "; VRFs that share one are adopted together"));
            requireNone(group.conflicts(), adoption.key());
        }
    }

    private static void requireNone(List<String> conflicts, String field) {
        if (!conflicts.isEmpty()) {
            throw new Refusal(Problem.UNFIT_NETWORK, field, DeviceText.shorten(String.join("; ", conflicts)));
        }
    }
}
