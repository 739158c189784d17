#include "ui/panel/PanelPage.h"

#include "ui/textview/TextFindBar.h"
#include "ui/textview/TextView.h"
#include "ui/widgets/Browser.h"
#include "ui/widgets/Layouts.h"

using namespace Qt::StringLiterals;

namespace systole {

PanelPage::PanelPage(SessionConnection &session, TextView *view)
    : m_session(session)
    , m_view(view)
    , m_findBar(new TextFindBar(*view))
    , m_notice(new TextLabel({}, uiFont(12), &Theme::amber))
    , m_tools(new QWidget(this))
{
    m_notice->setObjectName(u"pageNotice"_s);
    m_notice->setContentsMargins(24, 6, 24, 6);
    m_notice->hide();
    row(m_tools, {}, 4);
    QVBoxLayout *layout = column(this);
    layout->addWidget(m_findBar);
    layout->addWidget(view, 1);
    layout->addWidget(m_notice);
    setFocusProxy(view);

    connect(view, &TextView::sendToChatRequested, this, &PanelPage::sendSelectionToChat);
    connect(view, &TextView::linkActivated, this, [this](const TextLink::Target &target) {
        if (const auto *place = std::get_if<FilePlace>(&target))
            emit placeActivated(*place);
        else
            openUrl(std::get<QUrl>(target));
    });
}

void PanelPage::sendSelectionToChat()
{
    if (m_view->hasSelection())
        attach(label().title, m_view->selection());
}

void PanelPage::attach(const QString &name, const TextExtent &extent)
{
    m_view->withTextOf(extent, [this, name](const QString &text) { emit attachmentMade(name, text); });
}

void PanelPage::find()
{
    const TextExtent selected = m_view->selection();
    m_findBar->open(selected.start.row == selected.end.row ? m_view->rows().textOf(selected) : QString());
}

void PanelPage::stepFind(int direction)
{
    m_findBar->step(direction);
}

QBoxLayout &PanelPage::toolLayout() const
{
    return *static_cast<QBoxLayout *>(m_tools->layout());
}

void PanelPage::showNotice(const QString &text)
{
    m_notice->setText(text);
    m_notice->setVisible(!text.isEmpty());
}

/// A job in the sandbox has a network of its own, and so has another machine. Their ports have to be
/// forwarded first.
void PanelPage::openUrl(const QUrl &url)
{
    if (localPortOf(url) == 0) {
        openInBrowser(url, this);
        return;
    }
    whenFinished(m_session.send(request::ForwardPort{jobId(), localPortOf(url)}), this,
                 [this, url](const Result<int> &port) {
                     showNotice(port ? QString() : port.error().message);
                     if (!port)
                         return;
                     QUrl reachable = url;
                     reachable.setPort(*port);
                     openInBrowser(reachable, this);
                 });
}

} // namespace systole
