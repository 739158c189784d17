#pragma once

#include "core/calls/Tool.h"

namespace systole {

/// A run of pages, counted from 1.
struct PageRange {
    static constexpr int maxCount = 20;

    int first = 1;
    int last = maxCount;

    /// Parses "3" or "3-7". An empty text gives the first pages.
    static Result<PageRange> parse(const QString &text);
};

/// Shows the text of a PDF's `pages`, as poppler's pdftotext finds it.
QFuture<ToolOutput> showPdf(const QByteArray &pdf, const PageRange &pages, const ReadOnlyContext &context);

} // namespace systole
