# Keeps what jsonlite would drop: the names of a vector, and the last digits of a number.
encode_value <- function(x) {
  if (inherits(x, "formula")) {
    x <- gsub(" ?([~+]) ?|`", "\\1", deparse1(x))
  } else if (is.list(x) || !is.null(names(x))) {
    x <- if (is.list(x)) x else as.list(x)
    x[] <- lapply(x, encode_value)
  } else if (is.double(x) && !is.object(x)) {
    known <- !is.na(x)
    digits <- ifelse(as.double(sprintf("%.15g", x[known])) == x[known], 15L, 17L)
    x[known] <- sprintf("%.*g", digits, x[known])
  }
  x
}

# The result of vc_infer() stands for its people, or in a plan for new ones, as its folder does.
people_of <- function(x, command) {
  tables <- attr(x, "varicat")$tables
  if (!is.null(tables[["population"]])) {
    tables[[if (command %in% c("compare", "predict")) "participants" else "population"]]
  } else if (is.list(x) && !is.data.frame(x)) {
    lapply(x, people_of, command)
  } else {
    x
  }
}

encode_input <- function(x, folder) {
  study <- vc_study(x)
  if (!is.null(study)) {
    list(text = unclass(study))
  } else if (is.data.frame(x)) {
    list(frame = write_frame(x, folder))
  } else if (!is.list(x)) {
    unname(x)
  } else if (is.null(names(x)) || all(vapply(x, is.data.frame, NA))) {
    unname(lapply(x, encode_input, folder))
  } else {
    list(study = encode_value(x))
  }
}

# A frame's file has column after column of doubles. Text is an index into the column's levels.
write_frame <- function(data, folder) {
  path <- tempfile("frame-", folder)
  out <- file(path, "wb")
  on.exit(close(out))
  columns <- lapply(seq_along(data), function(i) {
    x <- data[[i]]
    column <- list(name = names(data)[i], kind = if (is.logical(x)) "bool" else "float")
    if (!is.null(dim(x)) && NCOL(x) != 1) {
      fail("the column ", column$name, " holds several columns; give each its own")
    }
    if (is.object(x) || !(is.numeric(x) || is.logical(x))) {
      x <- as.character(x)
      levels <- unique(x)
      levels <- levels[!is.na(levels)]
      column$kind <- "text"
      column$levels <- I(levels)
      x <- match(x, levels) - 1
    }
    writeBin(as.double(x), out, endian = "little")
    column
  })
  list(file = basename(path), rows = nrow(data), columns = columns)
}

read_frame <- function(frame, folder) {
  input <- file(file.path(folder, frame$file), "rb")
  on.exit(close(input))
  columns <- lapply(frame$columns, function(column) {
    x <- readBin(input, "double", frame$rows, endian = "little")
    switch(column$kind,
      text = as.character(column$levels)[x + 1],
      int = as.integer(x),
      bool = as.logical(x),
      replace(x, is.nan(x), NA)
    )
  })
  names(columns) <- vapply(frame$columns, function(column) column$name, "")
  list2DF(columns, frame$rows)
}
