#include "ui/panel/DocumentPage.h"

#include "ui/textview/DocumentView.h"
#include "ui/widgets/MessageDialog.h"

using namespace Qt::StringLiterals;

namespace systole {

DocumentPage::DocumentPage(SessionConnection &session)
    : PanelPage(session, new DocumentView)
{
    view().setObjectName(u"document"_s);
}

DocumentView &DocumentPage::document() const
{
    return static_cast<DocumentView &>(view());
}

void DocumentPage::askForLine()
{
    MessageDialog::askForLine(this, tr("Go to line"), QString::number(document().currentLine()), tr("Go"),
                              [this](const QString &entered) {
                                  if (const qint64 line = entered.section(u':', 0, 0).toLongLong(); line > 0)
                                      document().goToLine(line);
                              });
}

} // namespace systole
