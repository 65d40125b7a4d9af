quietly <- suppressMessages

trials <- quietly(vc_simulate("five-four", "gcm", learners = 4, by = "trial"))

# A model whose probability of the first category is known. It uses a closure, two globals and an attached package.
assign("varicat_test_half", 0.5, globalenv())
assign("varicat_test_rows", evalq(function(p, n) cbind(rep(p, n), 1 - p), globalenv()), globalenv())
library(tools)
leaning <- evalq(function(share) {
  force(share)
  list(parameters = list(scale = c(0, 1)), predict = function(values, trials) {
    stopifnot(file_ext("a.csv") == "csv")
    varicat_test_rows(values$scale * share * varicat_test_half, nrow(trials$x))
  })
}, globalenv())

test_that("a closure is a model, with all that it uses", {
  fits <- quietly(vc_fit(trials, list(mine = leaning(1.6), "guess"), set = list(lapse = 0)))
  own <- fits[fits$model == "mine", ]
  guess <- fits[fits$model == "guess", ]
  expect_equal(own$log_lik, guess$log_lik, tolerance = 1e-6)
  expect_equal(0.8 * own$scale, guess$bias.A, tolerance = 1e-3)
})

test_that("the same model is the same run, and an edited one is not", {
  out <- tempfile()
  model <- leaning(1)
  expect_identical(quietly(vc_predict(trials, model, out = out))$p_A[1], 0.25)
  for (i in 1:3) model$predict(list(scale = 1), list(x = diag(2))) # R now compiles it
  expect_no_error(quietly(vc_predict(trials, model, out = out)))
  expect_error(quietly(vc_predict(trials, leaning(0.5), out = out)), "different run")
})

test_that("an error of the model is an error of the call", {
  broken <- evalq(list(parameters = list(rate = c(0, 1)), predict = function(...) stop("no such thing")), globalenv())
  expect_error(quietly(vc_predict(trials, broken)), "no such thing", class = "varicat_error")
})

test_that("draws go into posterior", {
  skip_if_not_installed("posterior")
  result <- quietly(vc_infer(trials, "guess"))
  table <- vc_tables(result)$draws
  draws <- posterior::as_draws_array(result)
  expect_identical(as.vector(draws[, 2, 1]), table[table$.chain == 2, 3])
  expect_identical(posterior::summarise_draws(result)$variable, names(table)[-(1:2)])
})

test_that("a group fit takes a formula, and serves as fits", {
  result <- quietly(vc_infer(trials, "guess", depends = bias ~ phase))
  expect_true(all(vc_tables(result)$effects$column == "phase"))
  plain <- quietly(vc_infer(trials, "guess"))
  expect_setequal(quietly(vc_compare(list(result, plain)))$log_evidence, c(result$log_evidence, plain$log_evidence))
})

test_that("a model's parts hide no global of the same name", {
  evalq(predict <- function(values, trials) varicat_test_rows(values$p, nrow(trials$x)), globalenv())
  on.exit(rm("predict", envir = globalenv()))
  nested <- list(parameters = list())
  nested$predict <- evalq(function(values, trials) predict(list(p = 0.3), trials), globalenv())
  expect_equal(quietly(vc_predict(trials, nested))$p_A[1], 0.3)
})
