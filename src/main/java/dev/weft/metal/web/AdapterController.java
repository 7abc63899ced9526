package dev.weft.metal.web;

import static dev.weft.net.InvalidValue.required;

import dev.weft.access.Caller;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.inventory.Nodes;
import dev.weft.inventory.web.NodeView;
import dev.weft.metal.InstanceRequests;
import dev.weft.net.Guid;
import dev.weft.operation.web.ChangeReplies;
import dev.weft.operation.web.StartsOperation;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.List;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Nodes")
class AdapterController {
    /** @param guids all that the node has now */
    record Guids(List<Guid> guids) {
        Guids {
            required(guids, "guids");
        }
    }

    private final Nodes nodes;
    private final InstanceRequests requests;
    private final ChangeReplies changes;

    AdapterController(Nodes nodes, InstanceRequests requests, ChangeReplies changes) {
        this.nodes = nodes;
        this.requests = requests;
        this.changes = changes;
    }

    @PutMapping("/api/v1/nodes/{name}/guids")
    @Needs(Permission.MAINTAIN_NODES)
    @StartsOperation
    @Operation(
            summary = "Record a replaced InfiniBand adapter",
            description = "For a free node this reaches no device, and answers 200 with the node.")
    ResponseEntity<?> replaceGuids(Caller caller, @PathVariable String name, @RequestBody Guids request) {
        if (nodes.get(name).holder() != null) {
            return changes.submit(
                    caller, request, operationId -> requests.replaceGuids(caller, name, request.guids(), operationId));
        }
        return changes.atOnce(
                () -> ResponseEntity.ok(NodeView.of(requests.replaceGuidsOfFree(caller, name, request.guids()))));
    }
}
