# Runs a command of the program. cli/internal/exchange describes what passes between the two.
#
# arguments: the environment of the calling function.
# ...: the names of the arguments that are tables or studies.
run_command <- function(command, arguments, ...) {
  folder <- tempfile("varicat-")
  dir.create(folder, mode = "0700")
  on.exit(unlink(folder, recursive = TRUE))
  given <- Filter(Negate(is.null), sapply(ls(arguments), get, envir = arguments, simplify = FALSE))
  for (name in names(given)) {
    given[[name]] <- if (name == "fits") {
      encode_input(people_of(given[[name]], command), folder)
    } else if (name %in% c(...)) {
      encode_input(given[[name]], folder)
    } else if (name == "models") {
      encode_models(given[[name]])
    } else {
      encode_value(given[[name]])
    }
  }
  request <- list(version = getNamespaceVersion("varicat")[[1]], command = command)
  request$options <- if (length(given) > 0) given # an empty list would be an array
  text <- jsonlite::toJSON(request, auto_unbox = TRUE, null = "null")
  writeLines(text, file.path(folder, "request.json"), useBytes = TRUE)
  run_program(c("__call", folder))
  response <- jsonlite::read_json(file.path(folder, "response.json"))
  if (!response$done) {
    fail(response$error)
  }
  if (!is.null(response$error)) {
    warning(warningCondition(response$error, class = "varicat_incomplete"))
  }
  new_result(response, folder)
}

fail <- function(...) {
  stop(errorCondition(paste0(...), class = "varicat_error"))
}

program <- function() {
  inside <- system.file("bin", if (.Platform$OS.type == "windows") "varicat.exe" else "varicat", package = "varicat")
  found <- Find(nzchar, c(Sys.getenv("VARICAT_PROGRAM"), inside, unname(Sys.which("varicat"))))
  if (is.null(found)) {
    fail("the varicat program is missing; install the package that has it inside, or put it on the PATH")
  }
  found
}

# Runs the program to its end, and passes on its notes and progress.
run_program <- function(arguments) {
  # A model written in R runs under this session's R and libraries.
  variables <- c(
    "current",
    VARICAT_RSCRIPT = file.path(R.home("bin"), "Rscript"),
    R_LIBS = paste(.libPaths(), collapse = .Platform$path.sep)
  )
  child <- processx::process$new(
    program(), arguments,
    stdin = "|", stdout = "|", stderr = "2>&1", env = variables, encoding = "UTF-8", windows_hide_window = TRUE
  )
  console <- new_console()
  on.exit(end_program(child, console))
  follow(child, console, seconds = Inf)
  child$wait()
  if (child$get_exit_status() != 0) {
    fail(
      program(), " failed; see its message above. If it does not know the command, it is not version ",
      getNamespaceVersion("varicat"), " as the package is"
    )
  }
}

follow <- function(child, console, seconds) {
  start <- proc.time()[["elapsed"]]
  while (child$is_incomplete_output() && proc.time()[["elapsed"]] - start < seconds) {
    child$poll_io(200)
    for (line in child$read_output_lines()) {
      event <- if (grepl('^\\{"(note|progress)":".*"\\}$', line)) jsonlite::parse_json(line) else list(note = line)
      if (is.null(event$note)) console$progress(event$progress) else console$note(event$note)
    }
  }
}

# After an interrupt, the program gets a moment to keep its work before it is killed.
end_program <- function(child, console) {
  on.exit({
    child$kill()
    console$progress("")
  })
  close(child$get_input_connection())
  follow(child, console, seconds = 10)
}

# Keeps the line of progress out of the way of the notes.
new_console <- function() {
  shown <- ""
  progress <- function(text) {
    if (text != shown && getOption("varicat.progress", interactive())) {
      cat("\r", strrep(" ", nchar(shown)), "\r", text, sep = "", file = stderr())
      utils::flush.console()
      shown <<- text
    }
  }
  note <- function(text) {
    progress("")
    message(structure(class = c("varicat_note", "message", "condition"), list(message = paste0(text, "\n"))))
  }
  list(progress = progress, note = note)
}
