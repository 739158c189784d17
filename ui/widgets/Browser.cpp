#include "ui/widgets/Browser.h"

#include "ui/widgets/MessageDialog.h"

#include <QApplication>
#include <QClipboard>
#include <QDesktopServices>

namespace systole {

void openInBrowser(const QUrl &url, QWidget *parent)
{
    if (QDesktopServices::openUrl(url))
        return;
    QApplication::clipboard()->setText(url.toString(QUrl::FullyEncoded));
    MessageDialog::inform(
        parent, QApplication::translate("Browser", "No browser could be started"),
        QApplication::translate("Browser",
                                "The address on %1 has been copied. Paste it into a browser on this machine.")
            .arg(url.authority()));
}

} // namespace systole
