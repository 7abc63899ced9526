/**
 * Instances: nodes that are installed and handed to tenants, and wiped when they come back. Requests reserve, steps
 * advance stages, and the intents render those for each device. Uses {@code vpc}, {@code inventory} and {@code infiniband}.
 */
@NullMarked
package dev.weft.service.instance;

import org.jspecify.annotations.NullMarked;
