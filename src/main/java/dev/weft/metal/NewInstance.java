package dev.weft.metal;

import static dev.weft.net.InvalidValue.required;

import dev.weft.api.Labels;
import dev.weft.api.Names;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A request for a server.
 *
 * @param node any free one by default
 */
public record NewInstance(
        String tenant,
        String project,
        String name,
        UUID subnetId,
        String image,
        @Nullable String node,
        @Nullable List<String> sshKeys,
        @Nullable Labels labels) {
    public NewInstance {
        Names.check(tenant, "tenant");
        Names.check(project, "project");
        Names.check(name, "name");
        required(subnetId, "subnetId");
        required(image, "image");
        if (node != null) {
            Names.check(node, "node");
        }
        SshKeys.check(sshKeys);
    }
}
