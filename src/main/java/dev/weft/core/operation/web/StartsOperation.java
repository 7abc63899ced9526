package dev.weft.core.operation.web;

import dev.weft.core.operation.DryRun;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a route that answers 202 with an operation, and takes an idempotency key and {@code dryRun}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Parameter(
        in = ParameterIn.QUERY,
        name = StartsOperation.DRY_RUN,
        description = "List the device changes, and reserve nothing",
        schema = @Schema(type = "boolean"))
@Parameter(
        in = ParameterIn.HEADER,
        name = StartsOperation.IDEMPOTENCY_KEY,
        description = "A repeat returns the first operation",
        schema = @Schema(type = "string"))
@ApiResponse(
        responseCode = "202",
        description = "Accepted and durable",
        content = @Content(schema = @Schema(implementation = OperationView.class)))
@ApiResponse(
        responseCode = "200",
        description = "A dry run",
        content = @Content(schema = @Schema(implementation = DryRun.class)))
public @interface StartsOperation {
    String DRY_RUN = "dryRun";
    String IDEMPOTENCY_KEY = "Idempotency-Key";
}
