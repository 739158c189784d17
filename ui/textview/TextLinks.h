#pragma once

#include "ui/chat/Markdown.h"
#include "ui/textview/TextRows.h"

#include <variant>

namespace systole {

/// A web address, or a place in a file, that stands in a program's output.
struct TextLink {
    using Target = std::variant<QUrl, FilePlace>;

    TextExtent extent;
    Target target;

    QString text() const;
};

/// Returns the links in `line`: http and https addresses, local ports, and `path:line` in its usual forms.
QList<TextLink> linksIn(const JoinedLine &line);

/// Returns the port if `url` leads to this machine, and 0 otherwise.
int localPortOf(const QUrl &url);

} // namespace systole
