#pragma once

#include <QUrl>

class QWidget;

namespace systole {

/// Opens `url` in the user's browser. If there is none, copies the address and says so in a dialog on
/// `parent`.
void openInBrowser(const QUrl &url, QWidget *parent);

} // namespace systole
