quietly <- suppressMessages

trials <- quietly(vc_simulate("five-four", "gcm", learners = 3, by = "trial"))

# What the program itself prints.
printed <- function(...) {
  jsonlite::fromJSON(processx::run(varicat:::program(), c(..., "--format", "json"))$stdout)
}

test_that("a call gives what the command line gives, to the last digit", {
  file <- tempfile(fileext = ".csv")
  write.csv(trials, file, row.names = FALSE, na = "")
  fits <- quietly(vc_fit(trials, c("gcm", "guess"),
    set = list(gcm.attention = c(0.1, 0.2, 0.3, 0.4), lapse = 1 / 30), range = list(c = c(0.5, 8)), seed = 1e5
  ))
  expected <- printed(
    "fit", file, "-m", "gcm,guess", "--set", "gcm.attention=0.1,0.2,0.3,0.4", "--set", sprintf("lapse=%.17g", 1 / 30),
    "--range", "c=0.5:8", "--seed", "100000"
  )
  expect_identical(names(fits), names(expected))
  expect_identical(fits[c("participant", "n", "log_lik", "c")], expected[c("participant", "n", "log_lik", "c")])
  expect_identical(quietly(vc_compare(fits))$model[1], "gcm")
})

test_that("columns keep their types, and text stays text", {
  ids <- c("007", "=1+1", "Zo\u00eb, \"the\" first")
  data <- trials
  data$subj <- factor(ids[match(data$participant, unique(data$participant))])
  data$participant <- NULL
  data$rt <- seq_len(nrow(data)) / 3
  replayed <- quietly(vc_predict(split(data, data$subj), "gcm", map = c(participant = "subj")))
  expect_setequal(replayed$participant, ids)
  expect_identical(sort(replayed$rt), data$rt)
  expect_type(replayed$trial, "integer")
  expect_type(replayed$feedback, "logical")
  expect_identical(anyNA(replayed$category), anyNA(trials$category))
  data$rt[2] <- Inf
  expect_error(quietly(vc_analyze(data, map = c(participant = "subj"))), "Inf", class = "varicat_error")
})

test_that("a study may be a list, or an earlier result", {
  study <- list(
    dimensions = "size", categories = c("a", "b"),
    items = data.frame(name = c("small", "large", "new"), category = c("a", "b", NA), at = c(1, 3, 2)),
    phases = list(
      list(name = "learning", items = "training", blocks = 2, feedback = TRUE),
      list(name = "test", items = "all", feedback = FALSE)
    )
  )
  # The new item lies midway.
  expect_equal(quietly(vc_simulate(study, "gcm", item = "new"))$p_a, 0.5)
  study$items <- data.frame(
    condition = rep(c("even", "near"), each = 3), name = study$items$name, category = factor(study$items$category),
    size = c(1, 3, 2, 1, 3, 1.1)
  )
  file <- tempfile(fileext = ".yaml")
  quietly(vc_init(study, file))
  shares <- quietly(vc_simulate(file, "gcm", set = c(c = 1), item = "new"))$p_a
  expect_equal(shares, c(0.5, plogis(1.9 - 0.1)))
  swept <- quietly(vc_sweep(study, "gcm", vary = list(gamma = 1:2, c = c(1, 2)), item = "new", learners = 2))
  expect_identical(names(swept)[2:3], c("gamma", "c"))
  lesson <- quietly(vc_teach(vc_init("five-four"), "gcm", set = c(c = 2), trials = 9, steps = 1))
  expect_match(vc_study(lesson), "phases:")
  expect_gt(nrow(quietly(vc_simulate(lesson, "gcm", learners = 1))), 0)
  expect_true("gcm" %in% vc_models()$name)
})

test_that("notes, errors and incomplete results are conditions", {
  expect_message(result <- vc_simulate("shj", "guess", learners = 1), "^guess: ", class = "varicat_note")
  expect_match(vc_notes(result), "^guess: ")
  expect_error(vc_simulate("shj", "gmc"), 'unknown model "gmc"', class = "varicat_error")
  expect_error(vc_simulate("shj", "gcm", learners = 1.5), "learners", class = "varicat_error")
  expect_error(vc_simulate("shj", "gcm", set = list(c = NA)), "set: c: a value is missing", class = "varicat_error")
  expect_error(vc_fit(list(a = 1), "gcm"), "give a path or a data frame", class = "varicat_error")
  data <- trials
  data$response[data$participant == data$participant[1]] <- NA
  expect_warning(fits <- quietly(vc_fit(data, "guess")), class = "varicat_incomplete")
  expect_identical(nrow(fits), 2L)
})

test_that("a result has the tables and figures of its folder", {
  out <- tempfile()
  result <- quietly(vc_analyze(trials, out = out))
  expect_setequal(paste0(names(vc_tables(result)), ".csv"), list.files(out, "csv$"))
  expect_setequal(paste0(names(vc_figures(result)), ".svg"), list.files(out, "svg$"))
  figure <- vc_figures(result)[[1]]
  saved <- vc_save_figure(figure, tempfile(fileext = ".svg"))
  expect_identical(readLines(saved), readLines(file.path(out, paste0(figure$name, ".svg"))))
  grDevices::png(tempfile(), 200, 200)
  on.exit(grDevices::dev.off())
  plot(result, figure$name)
  expect_length(grid::grid.ls(print = FALSE)$name, 1)
  expect_error(plot(result, "nothing"), figure$name)
  expect_identical(class(result[1, ]), "data.frame")
  # The same frame is the same run.
  expect_no_error(quietly(vc_analyze(trials, out = out)))
})

test_that("progress shows, and an interrupt leaves no process behind", {
  skip_on_os("windows")
  session <- processx::process$new(file.path(R.home("bin"), "Rscript"), stderr = "|", c("-e", paste(
    "options(varicat.progress = TRUE);",
    'tryCatch(varicat::vc_simulate("shj", "alcove", learners = 1e9, jobs = 1),',
    'interrupt = function(e) { message("interrupted"); Sys.sleep(60) })'
  )))
  on.exit(session$kill())
  await <- function(pattern) {
    said <- ""
    while (!grepl(pattern, said) && session$is_alive()) {
      session$poll_io(1000)
      said <- paste0(said, session$read_error())
    }
    expect_match(said, pattern)
  }
  await("[0-9]+ of [0-9]+")
  program <- ps::ps_children(session$as_ps_handle())
  expect_length(program, 1)
  session$interrupt()
  await("interrupted")
  expect_false(ps::ps_is_running(program[[1]]))
})
