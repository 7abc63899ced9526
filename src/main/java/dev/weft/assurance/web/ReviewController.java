package dev.weft.assurance.web;

import dev.weft.assurance.review.NewAcceptance;
import dev.weft.assurance.review.ReviewService;
import dev.weft.assurance.review.UnreviewedGroup;
import dev.weft.core.isolation.Acceptance;
import dev.weft.core.isolation.Acceptances;
import dev.weft.platform.http.Page;
import dev.weft.platform.http.Paging;
import dev.weft.platform.security.Caller;
import dev.weft.platform.security.Permission;
import dev.weft.platform.web.RequiresPermission;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.util.UUID;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/isolation")
@Tag(name = "Assurance")
class ReviewController {
    private final ReviewService reviews;
    private final Acceptances acceptances;

    ReviewController(ReviewService reviews, Acceptances acceptances) {
        this.reviews = reviews;
        this.acceptances = acceptances;
    }

    @GetMapping("/unreviewed")
    @RequiresPermission(Permission.SEE_DEVICES)
    @Operation(summary = "Read the devices, and list the configuration that Weft does not understand")
    Page<UnreviewedGroup> listUnreviewed(@ParameterObject Paging paging) {
        return reviews.unreviewed(paging);
    }

    @GetMapping("/acceptances")
    @RequiresPermission(Permission.SEE_DEVICES)
    @Operation(summary = "List the configuration that admins have accepted")
    Page<Acceptance> listAcceptances(@ParameterObject Paging paging) {
        return acceptances.list(paging);
    }

    @PostMapping("/acceptances")
    @RequiresPermission(Permission.MANAGE_SITE)
    @Operation(summary = "Accept unreviewed configuration, for as long as it stays exactly as it is")
    @ApiResponse(responseCode = "201", description = "Accepted")
    @ApiResponse(responseCode = "200", description = "What a dry run would accept")
    ResponseEntity<Acceptance> createAcceptance(
            Caller caller, @RequestParam(defaultValue = "false") boolean dryRun, @RequestBody NewAcceptance request) {
        return ResponseEntity.status(dryRun ? HttpStatus.OK : HttpStatus.CREATED)
                .body(reviews.accept(caller, request, dryRun));
    }

    @DeleteMapping("/acceptances/{id}")
    @RequiresPermission(Permission.MANAGE_SITE)
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Operation(summary = "Withdraw an acceptance, which makes its configuration unreviewed again")
    void deleteAcceptance(Caller caller, @PathVariable UUID id) {
        reviews.withdraw(caller, id);
    }
}
