/** The routes of instances, images and adapter replacement, and the agents' check-in. */
@NullMarked
package dev.weft.service.instance.web;

import org.jspecify.annotations.NullMarked;
