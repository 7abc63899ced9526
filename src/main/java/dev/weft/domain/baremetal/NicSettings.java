package dev.weft.domain.baremetal;

import dev.weft.platform.net.InvalidValue;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.Resource;

/**
 * The servers' rail and storage interfaces, which are the same on every node, in the order of the inventory's ports.
 *
 * @param clientCertificateFile Weft's own certificate, which each server's DMS is told to trust
 * @param loopbackPort for a simulator: the port on 127.0.0.1 at which every server's DMS is called, without TLS
 * @param timeout the timeout of one call to DMS, which takes ten seconds or more on a host with many adapters
 * @param deadline how long Weft tries to make a server's SuperNICs match the profile before it gives up
 */
@ConfigurationProperties(value = "weft.supernics", ignoreUnknownFields = false)
public record NicSettings(
        @DefaultValue List<Rail> rails,
        @DefaultValue List<String> storageInterfaces,
        @DefaultValue("classpath:supernic-profile.yaml") Resource profile,
        @Nullable Path clientCertificateFile,
        @Nullable Path clientKeyFile,
        @Nullable Integer loopbackPort,
        @DefaultValue("2m") Duration timeout,
        @DefaultValue("30m") Duration deadline) {
    public static final int DMS_PORT = 9339;

    /** One adapter, by the names that Linux gives its interface, its PCI function and its RDMA device. */
    public record Rail(String name, String pci, String rdma) {
        public Rail {
            if (!Stream.of(name, pci, rdma).allMatch(value -> value != null && value.matches("[\\w.:-]+"))) {
                throw new InvalidValue("each of weft.supernics.rails needs a name, a pci address and an rdma device");
            }
        }
    }
}
