package dev.weft.infiniband.ufm;

import static dev.weft.infiniband.ufm.UfmClient.JSON;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.device.Batch;
import dev.weft.device.DeviceJson;
import dev.weft.device.Fence;
import dev.weft.device.Rejection;
import dev.weft.infiniband.InfinibandDriver;
import dev.weft.infiniband.Partition;
import dev.weft.infiniband.PartitionChange;
import dev.weft.infiniband.Preflight;
import dev.weft.infiniband.Topology;
import dev.weft.net.Guid;
import dev.weft.net.PKey;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.stereotype.Component;

/** Drives NVIDIA UFM. What it reads of partitions is UFM's configuration, not the ports' own tables. */
@Component
@ConditionalOnProperty("weft.ufm.url")
final class UfmDriver implements InfinibandDriver {
    private static final String PKEYS = "resources/pkeys";
    private static final int NODES_IN_A_BODY = 128;
    /** A removal names its GUIDs in the URL, whose limit is unconfirmed. */
    private static final int GUIDS_IN_A_URL = 100;

    private final UfmClient client;

    UfmDriver(UfmSettings settings) {
        this.client = new UfmClient(settings);
    }

    /** UFM cannot list members and QoS in one call. */
    @Override
    public Map<PKey, Partition> partitions(boolean withQos) {
        return JSON.checked(() -> {
            Map<PKey, JsonNode> qos = withQos ? list("qos_conf=true") : Map.of();
            return list("guids_data=true").entrySet().stream()
                    .filter(entry -> !entry.getKey().equals(PKey.DEFAULT))
                    .collect(toMap(
                            Map.Entry::getKey,
                            entry -> new Partition(members(entry.getValue()), qos(qos.get(entry.getKey())))));
        });
    }

    /** The default partition is always there, so a list without it is no list of partitions. */
    private Map<PKey, JsonNode> list(String query) {
        Map<PKey, JsonNode> all = client.get(PKEYS, query)
                .propertyStream()
                .collect(toMap(entry -> PKey.of(entry.getKey()), Map.Entry::getValue));
        if (!all.containsKey(PKey.DEFAULT)) {
            throw JSON.malformed("the list of partitions lacks the default one");
        }
        return all;
    }

    private static Map<Guid, Partition.Membership> members(JsonNode partition) {
        return JSON.list(partition.path("guids"), "guids").stream()
                .collect(toMap(
                        member -> Guid.of(JSON.present(member, "guid")),
                        member -> new Partition.Membership(
                                !JSON.present(member, "membership").equalsIgnoreCase("limited"),
                                member.path("index0").asBoolean()),
                        (one, other) -> one));
    }

    private static Partition.@Nullable Qos qos(@Nullable JsonNode partition) {
        if (partition == null || !partition.hasNonNull("qos_conf")) {
            return null;
        }
        JsonNode qos = partition.get("qos_conf");
        return new Partition.Qos(
                qos.path("mtu_limit").asInt(),
                qos.path("service_level").asInt(),
                qos.path("rate_limit").asDouble());
    }

    @Override
    public List<Preflight.Finding> weaknesses() {
        return UfmSecurity.weaknesses(
                client.get(PKEYS + "/" + PKey.DEFAULT, "guids_data=true"), client.get("app/smconf", ""));
    }

    @Override
    public Topology topology() {
        return JSON.checked(() -> UfmTopology.of(
                JSON.list(client.get("resources/systems", "type=switch"), "the list of switches"),
                JSON.list(client.get("resources/ports", "sys_type=Computer"), "the list of ports"),
                UfmTopology.links(client)));
    }

    @Override
    public List<Rejection> apply(Collection<PartitionChange> changes, Fence fence) {
        List<Rejection> rejections = new ArrayList<>();
        send(
                changes,
                PartitionChange.Remove.class,
                rejections,
                (pkey, batch) -> Batch.chunks(
                                batch.stream()
                                        .map(change -> change.guid().toString())
                                        .toList(),
                                GUIDS_IN_A_URL)
                        .forEach(guids -> client.write(
                                "DELETE", PKEYS + "/" + pkey + "/guids/" + String.join(",", guids), null, fence)));
        send(changes, PartitionChange.Add.class, rejections, (pkey, batch) -> add(pkey, batch, fence));
        // A partition whose every addition was refused may not exist.
        Set<PKey> empty = changes.stream()
                .filter(PartitionChange.Add.class::isInstance)
                .map(PartitionChange::pkey)
                .collect(toCollection(HashSet::new));
        changes.stream()
                .filter(change -> change instanceof PartitionChange.Add
                        && rejections.stream().noneMatch(no -> no.object().equals(change.owner())))
                .forEach(change -> empty.remove(change.pkey()));
        send(
                changes.stream()
                        .filter(change -> !empty.contains(change.pkey()))
                        .toList(),
                PartitionChange.SetQos.class,
                rejections,
                (pkey, batch) -> {
                    Partition.Qos qos = batch.get(0).qos();
                    client.write(
                            "PUT",
                            PKEYS + "/qos_conf",
                            DeviceJson.object()
                                    .put("pkey", pkey.toString())
                                    .put("mtu_limit", qos.mtuLimit())
                                    .put("service_level", qos.serviceLevel())
                                    .put(
                                            "rate_limit",
                                            new BigDecimal(BigDecimal.valueOf(qos.rateLimit())
                                                    .stripTrailingZeros()
                                                    .toPlainString())),
                            fence);
                });
        return rejections;
    }

    /** Always POST: a PUT on the same URL would evict every other member. */
    private void add(PKey pkey, List<PartitionChange.Add> batch, Fence fence) {
        Partition.Membership membership = batch.get(0).membership();
        // The flag is the whole partition's and defaults to true, so a provider's own choice is sent back.
        boolean ipOverIb = membership.full()
                || client.get(PKEYS + "/" + pkey, "").path("ip_over_ib").asBoolean(true);
        ObjectNode body = DeviceJson.object()
                .put("pkey", pkey.toString())
                .put("membership", membership.full() ? "full" : "limited")
                .put("index0", membership.index0())
                .put("ip_over_ib", ipOverIb);
        batch.stream().map(change -> change.guid().toString()).forEach(body.putArray("guids")::add);
        client.write("POST", PKEYS + "/", body, fence);
    }

    private static <C extends PartitionChange> void send(
            Collection<PartitionChange> changes,
            Class<C> kind,
            List<Rejection> rejections,
            BiConsumer<PKey, List<C>> call) {
        Map<PKey, Map<String, List<C>>> byPkeyAndOwner = changes.stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .collect(groupingBy(
                        PartitionChange::pkey,
                        LinkedHashMap::new,
                        groupingBy(PartitionChange::owner, TreeMap::new, toList())));
        byPkeyAndOwner.forEach((pkey, byOwner) -> {
            rejections.forEach(no -> byOwner.remove(no.object()));
            rejections.addAll(Batch.send(List.copyOf(byOwner.keySet()), NODES_IN_A_BODY, owners -> {
                call.accept(
                        pkey,
                        owners.stream()
                                .flatMap(owner -> requireNonNull(byOwner.get(owner)).stream())
                                .toList());
                return List.of();
            }));
        });
    }
}
