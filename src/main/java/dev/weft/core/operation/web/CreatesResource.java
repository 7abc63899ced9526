package dev.weft.core.operation.web;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.enums.ParameterIn;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a route that answers 201 with what it has created, and takes an idempotency key. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Parameter(
        in = ParameterIn.HEADER,
        name = StartsOperation.IDEMPOTENCY_KEY,
        description = "A repeat within a day returns what the first request created",
        schema = @Schema(type = "string"))
public @interface CreatesResource {}
