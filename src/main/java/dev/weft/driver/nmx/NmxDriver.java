package dev.weft.driver.nmx;

import static java.util.Objects.requireNonNull;

import dev.weft.domain.nvlink.GpuChange;
import dev.weft.domain.nvlink.NvlinkDriver;
import dev.weft.domain.nvlink.ObservedDomain;
import dev.weft.platform.device.Fence;
import dev.weft.platform.device.Rejection;
import io.grpc.ChannelCredentials;
import io.grpc.TlsChannelCredentials;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.boot.ssl.SslManagerBundle;
import org.springframework.stereotype.Component;

/** Drives the NMX Controllers. It connects to each one when it is first needed. */
@Component
@ConditionalOnProperty(NmxSettings.IN_USE)
final class NmxDriver implements NvlinkDriver, AutoCloseable {
    private final List<NmxClient> clients = new ArrayList<>();
    private final Map<String, NmxController> controllers = new LinkedHashMap<>();

    NmxDriver(NmxSettings settings) {
        SslManagerBundle managers = settings.tls().bundle().getManagers();
        ChannelCredentials credentials = TlsChannelCredentials.newBuilder()
                .keyManager(managers.getKeyManagers())
                .trustManager(managers.getTrustManagers())
                .build();
        String gatewayId = "weft-" + UUID.randomUUID();
        for (NmxSettings.Controller domain : settings.domains()) {
            NmxClient client = new NmxClient(domain, credentials, gatewayId, settings.timeout());
            clients.add(client);
            controllers.put(domain.name(), new NmxController(client, gatewayId, settings.multicastGroups()));
        }
    }

    @Override
    public Set<String> domains() {
        return Collections.unmodifiableSet(controllers.keySet());
    }

    @Override
    public ObservedDomain observe(String domain) {
        return requireNonNull(controllers.get(domain)).observe();
    }

    @Override
    public Optional<Rejection> apply(String domain, GpuChange change, Fence fence) {
        return requireNonNull(controllers.get(domain)).apply(change, fence);
    }

    @Override
    public void close() {
        clients.forEach(NmxClient::close);
    }
}
