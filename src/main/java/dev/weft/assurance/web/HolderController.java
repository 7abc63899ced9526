package dev.weft.assurance.web;

import dev.weft.access.Caller;
import dev.weft.access.Holders;
import dev.weft.access.Permission;
import dev.weft.access.web.Needs;
import dev.weft.api.Page;
import dev.weft.api.Paging;
import dev.weft.fabric.SwitchPort;
import dev.weft.net.Guid;
import dev.weft.net.InvalidValue;
import dev.weft.net.Ip;
import dev.weft.net.PKey;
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

    private final Holders holders;

    HolderController(Holders holders) {
        this.holders = holders;
    }

    @GetMapping("/api/v1/audit/holders")
    @Needs(Permission.READ_AUDIT)
    @Operation(summary = "List who has held a node, switch port, GUID, PKey or address; or who did at one time")
    Page<Holders.Holding> listHolders(
            Caller caller,
            @RequestParam String what,
            @RequestParam(required = false) @Nullable Instant at,
            @ParameterObject Paging paging) {
        return holders.list(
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
