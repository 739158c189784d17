#pragma once

#include <QString>

class QTextDocument;

namespace systole {

/// `text` with a visible stand-in for each character that shows nothing, or reorders its neighbours. Each
/// position stays what it was. Tabs and line feeds stay.
QString withInvisiblesShown(QString text);

/// Qt takes a tool tip for HTML if it looks like it.
QString plainToolTip(const QString &text);

/// Qt takes an "&" in the text of a button or a menu for a mnemonic.
QString plainCaption(QString text);

/// Unlike toPlainText(), it keeps no-break spaces.
QString exactTextOf(const QTextDocument &document);

QString withHomeAsTilde(const QString &path);

} // namespace systole
