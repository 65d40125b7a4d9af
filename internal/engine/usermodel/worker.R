# Serves one model in R to varicat. protocol.go describes the messages.
# worker.go wraps this code in an environment of its own, since the model's file runs in the global one.
setup <- strsplit(Sys.getenv("VARICAT_WORKER"), " ")[[1]]
path <- Sys.getenv("VARICAT_MODEL")
link <- socketConnection("127.0.0.1", as.integer(setup[1]), blocking = TRUE, open = "r+b", timeout = 2e6)
writeBin(charToRaw(setup[2]), link)

json <- function(x) {
  if (is.list(x) && !is.null(names(x))) {
    paste0("{", paste0(vapply(names(x), json, ""), ":", vapply(x, json, ""), collapse = ","), "}")
  } else if (is.list(x) || is.atomic(x) && length(x) > 1) {
    paste0("[", paste(vapply(x, json, ""), collapse = ","), "]")
  } else {
    json_scalar(x)
  }
}

json_scalar <- function(x) {
  if (!is.atomic(x) || length(x) == 0 || is.na(x)) {
    "null"
  } else if (is.character(x)) {
    codes <- utf8ToInt(enc2utf8(x))
    plain <- codes >= 32 & codes != 34 & codes != 92
    paste0('"', paste(ifelse(plain, intToUtf8(codes, TRUE), sprintf("\\u%04x", codes)), collapse = ""), '"')
  } else if (is.logical(x)) {
    tolower(x)
  } else {
    sprintf("%.17g", min(max(x, -1e308), 1e308))
  }
}

send_text <- function(reply) {
  bytes <- charToRaw(json(reply))
  writeBin(c(writeBin(-as.double(length(bytes)), raw()), bytes), link)
}

fail <- function(message) {
  send_text(list(error = message))
  quit("no", 1)
}

# Lists the calls from the model's first one on: as its line where the source is known, and else in brief.
fail_with_calls <- function(condition) {
  calls <- sys.calls()
  sourced <- vapply(calls, function(call) !is.null(attr(call, "srcref")), NA)
  handler <- vapply(calls, function(call) is.function(call[[1]]) || identical(call[[1]], quote(.handleSimpleError)), NA)
  handler[length(calls)] <- TRUE
  lines <- vapply(calls[sourced | cumsum(sourced) > 0 & !handler], function(call) {
    from <- attr(call, "srcref")
    if (is.null(from)) {
      return(paste0("    ", strtrim(deparse(call, nlines = 1), 100)))
    }
    sprintf("  %s, line %d: %s", attr(from, "srcfile")$filename, from[1], strtrim(as.character(from)[1], 100))
  }, "")
  message <- if (inherits(condition, "error")) paste("Error:", conditionMessage(condition))
  fail(paste(c(if (length(lines) > 0) "Traceback (most recent call last):", lines, message), collapse = "\n"))
}

# The R package keeps a model's parts in .varicat_model, so that they hide nothing that its functions call.
own <- function(name) get0(name, get0(".varicat_model", globalenv(), ifnotfound = globalenv()), inherits = FALSE)

load_model <- function() {
  options(keep.source = TRUE, warn = 1)
  text <- rawToChar(readBin(link, "raw", readBin(link, "integer")))
  Encoding(text) <- "UTF-8"
  lines <- strsplit(text, "\r?\n")[[1]]
  code <- parse(text = lines, srcfile = srcfilecopy(path, lines), keep.source = TRUE, encoding = "UTF-8")
  eval(code, globalenv())
  functions <- Filter(is.function, mget(sort(ls(globalenv()), method = "radix"), globalenv()))
  parameters <- own("parameters")
  send_text(list(
    parameters = if (is.list(parameters)) unname(parameters), names = as.list(names(parameters)),
    predict = is.function(own("predict")), predict_batch = is.function(own("predict_batch")),
    name = own("name"), summary = own("summary"), static = own("static"),
    uses_responses = own("uses_responses"), timeout = own("timeout"),
    code = gsub("<pointer: [^>]*>", "", paste(unlist(lapply(functions, deparse)), collapse = "\n"))
  ))
}

# Gives the trials as the model sees them, and where each parameter is in a setting.
read_run <- function(text, numbers) {
  taken <- 0
  take <- function(n) numbers[(taken <<- taken + n) - n + seq_len(n)]
  size <- take(5)
  words <- readBin(text, "character", sum(text == 0))
  Encoding(words) <- "UTF-8"
  elements <- list(dimension = words[seq_len(size[2])], category = words[size[2] + seq_len(size[3])])
  rows <- function(n) matrix(take(n * size[2]), n, size[2], byrow = TRUE, dimnames = list(NULL, elements$dimension))
  labels <- function(n) match(take(n), seq_len(size[3]) - 1)
  trials <- list(
    x = rows(size[1]), label = labels(size[1]), response = labels(size[1]), training = rows(size[4]),
    spread = structure(take(size[2]), names = elements$dimension),
    experience = list(x = rows(size[5]), label = labels(size[5]), count = take(size[5])),
    dimensions = elements$dimension, categories = elements$category
  )
  if (!isTRUE(own("uses_responses"))) {
    trials$response <- NULL
  }
  width <- 0L
  places <- lapply(words[-seq_len(size[2] + size[3])], function(per) {
    n <- max(length(elements[[per]]), 1L)
    structure((width <<- width + n) - n + seq_len(n), names = elements[[per]])
  })
  names(places) <- names(own("parameters"))
  list(trials = trials, places = places, shape = as.integer(size[c(1, 3)]))
}

check_shape <- function(p, shape, meaning) {
  if (!is.numeric(p) || !identical(unname(dim(p)), shape)) {
    size <- if (is.null(dim(p))) paste("length", length(p)) else paste(dim(p), collapse = " x ")
    wanted <- paste(shape, collapse = " x ")
    fail(sprintf("It gave a %s of %s, and must give numbers in the shape %s (%s).", class(p)[1], size, wanted, meaning))
  }
}

# Puts columns that are named by category into the order of the categories. A batch has its settings last.
by_name <- function(p, categories) {
  columns <- unname(colnames(p))
  if (identical(columns, categories) || !setequal(columns, categories)) {
    return(p)
  }
  numbers <- as.character(seq_along(categories))
  if (!identical(categories, numbers) && setequal(categories, numbers)) {
    fail(paste0(
      "It gave the columns ", toString(columns), ", which may be the categories' names or the labels' numbers. ",
      "Give them in the order of trials$categories: ", toString(categories), "."
    ))
  }
  places <- match(categories, columns)
  if (is.matrix(p)) p[, places] else p[, places, ]
}

serve <- function() {
  predict <- own("predict")
  predict_batch <- own("predict_batch")
  runs <- list()
  repeat {
    header <- readBin(link, "integer", 5)
    if (length(header) < 5) {
      return(invisible())
    }
    if (header[4] > 0) {
      text <- readBin(link, "raw", header[4])
      runs[[header[1] + 1]] <- read_run(text, readBin(link, "double", header[5]))
    }
    run <- runs[[header[1] + 1]]
    trials <- run$trials
    settings <- readBin(link, "double", header[2] * header[3])
    if (is.function(predict_batch)) {
      settings <- matrix(settings, header[2], byrow = TRUE)
      values <- lapply(run$places, function(i) {
        if (is.null(names(i))) settings[, i] else `colnames<-`(settings[, i, drop = FALSE], names(i))
      })
      p <- predict_batch(values, trials)
      check_shape(p, c(header[2], run$shape), "settings x trials x categories")
      p <- aperm(p, c(2, 3, 1))
    } else {
      values <- lapply(run$places, function(i) `names<-`(settings[i], names(i)))
      p <- predict(values, trials)
      check_shape(p, run$shape, "trials x categories")
    }
    p <- by_name(p, trials$categories)
    writeBin(as.double(c(length(p), p)), link)
  }
}

withCallingHandlers(error = fail_with_calls, interrupt = fail_with_calls, {
  load_model()
  serve()
})
