package dev.engram.query;

import dev.engram.index.DiskFullException;
import dev.engram.index.EngramException;
import dev.engram.index.InvalidInputException;
import dev.engram.index.ModelMismatchException;
import dev.engram.index.NoSuchSpaceException;
import dev.engram.ingest.NotServedException;
import dev.engram.ingest.UnavailableException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import org.jboss.logging.Logger;

/** Turns whatever a route or the framework throws into a {@link Problem}. */
@Provider
final class Problems implements ExceptionMapper<Throwable> {
    private static final Logger LOG = Logger.getLogger(Problems.class);

    @Override
    public Response toResponse(Throwable failure) {
        Problem problem = problem(failure);
        Response.ResponseBuilder response =
                Response.status(problem.status()).type(Problem.MEDIA_TYPE).entity(problem.toJson());
        if (problem.status() == Status.SERVICE_UNAVAILABLE.getStatusCode()) {
            response.header(HttpHeaders.RETRY_AFTER, 1);
        }
        return response.build();
    }

    private static Problem problem(Throwable failure) {
        if (failure instanceof Problem problem) {
            return problem;
        }
        if (failure instanceof WebApplicationException refusal) {
            Status status = refusal.getResponse().getStatusInfo().toEnum();
            return new Problem(status, detail(status));
        }
        if (failure instanceof NotServedException || failure instanceof DiskFullException) {
            int code = failure instanceof NotServedException ? Problem.MISDIRECTED : Problem.INSUFFICIENT_STORAGE;
            return new Problem(code, String.valueOf(failure.getMessage()));
        }
        if (failure instanceof NoSuchSpaceException) {
            return new Problem(Status.NOT_FOUND.getStatusCode(), String.valueOf(failure.getMessage()), "no_such_space");
        }
        Status status = status(failure);
        if (status == Status.INTERNAL_SERVER_ERROR) {
            LOG.error("A request failed", failure);
        }
        return new Problem(
                status,
                failure instanceof EngramException
                        ? String.valueOf(failure.getMessage())
                        : "The request failed unexpectedly. The service's log has the cause.");
    }

    private static Status status(Throwable failure) {
        if (failure instanceof InvalidInputException) {
            return Status.BAD_REQUEST;
        }

        if (failure instanceof ModelMismatchException) {
            return Status.CONFLICT;
        }
        return failure instanceof UnavailableException ? Status.SERVICE_UNAVAILABLE : Status.INTERNAL_SERVER_ERROR;
    }

    private static String detail(Status status) {
        return switch (status) {
            case NOT_FOUND -> "There is no such route. /q/openapi lists them.";
            case METHOD_NOT_ALLOWED -> "This route does not take this method. /q/openapi lists those that it does.";
            case NOT_ACCEPTABLE -> "Responses are application/json, which the Accept header leaves out.";
            default -> "A header of the request is malformed.";
        };
    }
}
