package dev.weft.assurance.evidence;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.weft.core.inventory.Node;
import dev.weft.core.isolation.CheckResults;
import dev.weft.core.isolation.Fact;
import dev.weft.core.isolation.Finding;
import dev.weft.core.isolation.Source;
import dev.weft.domain.infiniband.Partition;
import dev.weft.domain.infiniband.PartitionChange;
import dev.weft.domain.infiniband.PartitionTarget;
import dev.weft.domain.infiniband.Preflight;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.PKey;
import dev.weft.service.instance.Instance;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks every member of every partition, and the settings without which partitions keep nobody apart. */
final class PartitionCheck {
    private static final String UFM = PartitionTarget.NAME;

    private final Intent intent;
    private final Readings.Ufm ufm;
    private final CheckResults results = new CheckResults(UFM, Source.CONTROLLER_REPORTED);
    private final Map<Guid, Instance> holders = new HashMap<>();
    private final Map<Guid, Map<PKey, Partition.Membership>> memberships = new HashMap<>();
    private final Map<PKey, String> tenants = new HashMap<>();

    PartitionCheck(Intent intent, Readings.Ufm ufm) {
        this.intent = intent;
        this.ufm = ufm;
        intent.pkeys().forEach((tenant, pkey) -> tenants.put(pkey, tenant));
        intent.servers().values().stream()
                .filter(server -> server.vpcId() != null)
                .forEach(server -> {
                    Node node = requireNonNull(intent.nodes().get(server.node()));
                    Stream.concat(node.hardware().guids().stream(), node.retiredGuids().stream())
                            .forEach(guid -> holders.put(guid, server));
                });
    }

    CheckResults run() {
        ufm.weaknesses().forEach(this::check);
        ufm.partitions().entrySet().stream()
                .sorted(Comparator.comparingInt(entry -> entry.getKey().value()))
                .forEach(entry -> {
                    PKey pkey = entry.getKey();
                    Map<Guid, Partition.Membership> members =
                            new TreeMap<>(entry.getValue().members());
                    members.forEach((guid, membership) -> memberships
                            .computeIfAbsent(guid, it -> new LinkedHashMap<>())
                            .put(pkey, membership));
                    String tenant = tenants.get(pkey);
                    if (tenant == null) {
                        checkShared(pkey, members);
                    } else {
                        members.keySet().forEach(guid -> checkMember(pkey, tenant, guid));
                    }
                });
        intent.servers().values().forEach(this::describe);
        noteAttestation();
        intent.settledServers().forEach(this::checkDrift);
        return results;
    }

    private void check(Preflight.Finding weakness) {
        switch (weakness.code()) {
            case DEFAULT_PARTITION_UNKNOWN, MANAGEMENT_KEYS_UNKNOWN, HARDENING_NOT_ATTESTED, UNREADABLE ->
                results.unknown(UFM, null, weakness.detail());
            case DEFAULT_PARTITION_FULL ->
                results.finding(
                        Finding.Kind.UNSAFE_FABRIC,
                        UFM,
                        "the default partition " + PKey.DEFAULT,
                        weakness.detail(),
                        null);
            default ->
                results.finding(
                        Finding.Kind.UNSAFE_FABRIC,
                        UFM,
                        "the management keys: " + weakness.code(),
                        weakness.detail(),
                        null);
        }
    }

    /** The verdict also rests on settings that cannot be read, so the evidence says whose word it takes for them. */
    private void noteAttestation() {
        if (ufm.weaknesses().stream().anyMatch(weakness -> weakness.code() == Preflight.Code.HARDENING_NOT_ATTESTED)) {
            return;
        }
        CheckResults attested = new CheckResults(UFM, Source.ATTESTED);
        intent.servers().values().stream()
                .filter(server -> !intent.hardwareOf(server).guids().isEmpty())
                .forEach(server -> attested.fact(
                        Fact.Kind.FABRIC_HARDENING,
                        server,
                        "The InfiniBand fabric of " + server.node() + " keeps hosts from managing it",
                        String.join(", ", ufm.hardening().settings()) + ", attested by "
                                + ufm.hardening().attestedBy()));
        results.facts().addAll(attested.facts());
    }

    /** A sync of any of the tenant's servers clears its partition, and one of the stranger's takes that out. */
    private void checkMember(PKey pkey, String tenant, Guid guid) {
        Instance holder = holders.get(guid);
        if (holder == null || !holder.tenant().equals(tenant)) {
            results.finding(
                    Finding.Kind.STRAY_GUID,
                    UFM,
                    "GUID " + guid + " in PKey " + pkey,
                    "GUID " + guid + " (" + whose(holder) + ") is in PKey " + pkey + " of " + tenant,
                    intent.settledServers()
                            .filter(server -> server.tenant().equals(tenant)
                                    && !intent.hardwareOf(server).guids().isEmpty())
                            .findFirst()
                            .or(() -> Optional.ofNullable(holder))
                            .map(Instance::id)
                            .orElse(null),
                    tenant,
                    holder == null ? null : holder.tenant());
        }
    }

    /** Two limited members cannot talk, so tenants may share a partition for as long as none is a full one. */
    private void checkShared(PKey pkey, Map<Guid, Partition.Membership> members) {
        Set<String> sharing = members.keySet().stream()
                .flatMap(guid -> Stream.ofNullable(holders.get(guid)))
                .map(Instance::tenant)
                .collect(toCollection(TreeSet::new));
        members.forEach((guid, membership) -> {
            Instance holder = holders.get(guid);
            if (holder != null && membership.full() && sharing.size() > 1) {
                results.finding(
                        Finding.Kind.STRAY_GUID,
                        UFM,
                        "GUID " + guid + " in PKey " + pkey,
                        "GUID " + guid + " (" + whose(holder) + ") is a full member of PKey " + pkey
                                + ", which other tenants' ports are in",
                        ufm.storage().contains(pkey) ? holder.id() : null,
                        Stream.concat(Stream.of(holder.tenant()), sharing.stream())
                                .toArray(String[]::new));
            }
        });
    }

    private void describe(Instance server) {
        Set<PKey> shared = new LinkedHashSet<>();
        for (Guid guid : intent.hardwareOf(server).guids()) {
            Map<PKey, Partition.Membership> held = memberships.getOrDefault(guid, Map.of());
            held.keySet().stream().filter(pkey -> !tenants.containsKey(pkey)).forEach(shared::add);
            results.fact(
                    Fact.Kind.GUID,
                    server,
                    "The InfiniBand port " + guid + " of " + server.node() + " is "
                            + (held.isEmpty()
                                    ? "in no partition"
                                    : held.entrySet().stream()
                                            .map(entry -> (entry.getValue().full()
                                                            ? "a full member of "
                                                            : "a limited member of ")
                                                    + inWords(entry.getKey(), server))
                                            .collect(joining(", "))),
                    "GUID " + guid + " in " + held.keySet());
        }
        shared.forEach(pkey -> results.fact(
                Fact.Kind.SHARED_SERVICE, server, server.node() + " is in " + inWords(pkey, server), "PKey " + pkey));
    }

    private String inWords(PKey pkey, Instance server) {
        String tenant = tenants.get(pkey);
        if (tenant == null) {
            return ufm.storage().contains(pkey) ? "the provider's storage partition" : "a partition of the provider's";
        }
        return tenant.equals(server.tenant()) ? "PKey " + pkey : "a partition that is not its own";
    }

    private void checkDrift(Instance server) {
        Map<PKey, Partition.Membership> wanted = new LinkedHashMap<>();
        Optional.ofNullable(intent.pkeys().get(server.tenant()))
                .ifPresent(own -> wanted.put(own, Partition.Membership.TENANT));
        ufm.storage().forEach(pkey -> wanted.put(pkey, Partition.Membership.GUEST));
        wanted.forEach((pkey, membership) -> intent.hardwareOf(server).guids().stream()
                .filter(guid -> !membership.equals(
                        memberships.getOrDefault(guid, Map.of()).get(pkey)))
                .forEach(guid -> results.finding(
                        Finding.Kind.DRIFT,
                        UFM,
                        "GUID " + guid + " in PKey " + pkey,
                        new PartitionChange.Add(server.node(), pkey, guid, membership).summary(),
                        server.id(),
                        server.tenant())));
    }

    private static String whose(@Nullable Instance holder) {
        return holder == null ? "no tenant's" : holder.node() + ", held by " + holder.tenant();
    }
}
