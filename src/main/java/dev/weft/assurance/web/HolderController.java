package dev.weft.assurance.web;

import dev.weft.platform.audit.OwnershipHistory;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.net.Guid;
import dev.weft.platform.net.InvalidValue;
import dev.weft.platform.net.Ip;
import dev.weft.platform.net.PKey;
import dev.weft.platform.net.SwitchPort;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.web.RequiresPermission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Audit")
class HolderController {
    private static final List<Function<String, Object>> SPELLINGS =
            List.of(String::strip, Ip::of, Guid::of, SwitchPort::of, PKey::of);

    private final OwnershipHistory history;

    HolderController(OwnershipHistory history) {
        this.history = history;
    }

    @GetMapping("/api/v1/audit/holders")
    @RequiresPermission(Permission.READ_AUDIT)
    @Operation(summary = "List who has held a node, switch port, GUID, PKey or address; or who did at one time")
    Page<OwnershipHistory.Ownership> listHolders(
            Caller caller,
            @RequestParam String what,
            @RequestParam(required = false) @Nullable Instant at,
            @ParameterObject Paging paging) {
        return history.list(
                caller,
                SPELLINGS.stream().flatMap(spelling -> spelled(spelling, what)).toList(),
                at,
                paging);
    }

    private static Stream<String> spelled(Function<String, Object> spelling, String what) {
        try {
            return Stream.of(spelling.apply(what).toString());
        } catch (InvalidValue somethingElse) {
            return Stream.empty();
        }
    }
}
