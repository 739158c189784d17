#pragma once

#include <QString>

class QTextDocument;

namespace systole {

/// Returns `text` with a visible symbol in place of each character that is invisible or reorders its
/// neighbours. All string offsets are preserved, and so are tabs and line feeds.
QString withInvisiblesShown(QString text);

/// Escapes `text` for a tool tip, since Qt renders a tool tip as HTML if it looks like HTML.
QString plainToolTip(const QString &text);

/// Escapes each "&" in `text`, which Qt would treat as a mnemonic in a button or a menu.
QString plainCaption(QString text);

/// Returns the document's text. Unlike toPlainText(), it keeps no-break spaces.
QString exactTextOf(const QTextDocument &document);

QString withHomeAsTilde(const QString &path);

} // namespace systole
