#include "ui/panel/BottomPanel.h"

#include "ui/panel/FilePage.h"
#include "ui/panel/PanelTabs.h"
#include "ui/panel/TerminalPage.h"
#include "ui/widgets/Button.h"
#include "ui/widgets/Layouts.h"
#include "ui/widgets/MessageDialog.h"

#include <QApplication>
#include <QStackedWidget>

#include <ranges>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

/// Returns the last of `pages` that has the type `Page` and passes `isWanted`, or null.
template <typename Page, typename Test>
Page *lastPage(const QList<PanelPage *> &pages, const Test &isWanted)
{
    for (PanelPage *page : pages | std::views::reverse) {
        if (auto *typed = qobject_cast<Page *>(page); typed && isWanted(*typed))
            return typed;
    }
    return nullptr;
}

} // namespace

BottomPanel::BottomPanel(SessionConnection &session, Highlighter &highlighter, QWidget *parent)
    : Surface(&Theme::panel, Qt::TopEdge, parent)
    , m_session(session)
    , m_highlighter(highlighter)
    , m_tabs(new PanelTabs)
    , m_tools(new QWidget)
    , m_stack(new QStackedWidget)
{
    setObjectName(u"bottomPanel"_s);
    setMinimumHeight(120);
    Button *add = Button::withIcon(u"plus"_s, tr("New terminal"), u"newTerminalButton"_s);
    Button *maximize =
        Button::withIcon(u"expand"_s, tr("Maximize or restore the panel"), u"maximizePanelButton"_s);
    Button *hide = Button::withIcon(u"cross"_s, tr("Hide the panel"), u"hidePanelButton"_s);
    row(m_tools);

    QVBoxLayout *layout = column(this, {0, 1, 0, 0});
    QHBoxLayout *bar = addBar(layout, 36, Qt::BottomEdge, &Theme::panel);
    bar->setContentsMargins(24, 0, 18, 0);
    bar->setSpacing(2);
    bar->addWidget(m_tabs, 1);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_tools, add, maximize, hide})
        bar->addWidget(widget);
    layout->addWidget(m_stack, 1);

    connect(m_tabs, &QTabBar::currentChanged, this, &BottomPanel::showCurrent);
    connect(m_tabs, &QTabBar::tabBarClicked, this, [this](int index) {
        if (index >= 0)
            showPage(m_pages.at(index));
    });
    connect(m_tabs, &QTabBar::tabCloseRequested, this, [this](int index) { closeTab(m_pages.at(index)); });
    connect(add, &Button::clicked, this, &BottomPanel::newTerminalRequested);
    connect(maximize, &Button::clicked, this, &BottomPanel::maximizeRequested);
    connect(hide, &Button::clicked, this, &BottomPanel::hideRequested);
}

void BottomPanel::apply(const Event &event)
{
    // The list is copied, because a page may close itself.
    for (PanelPage *page : QList(m_pages))
        page->apply(event);
}

void BottomPanel::showTerminal(Place place)
{
    const auto fits = [place](const TerminalPage &page) { return page.place() == place && !page.hasEnded(); };
    if (auto *page = lastPage<TerminalPage>(m_pages + QList{currentPage()}, fits))
        showPage(page);
    else
        addTerminal(place);
}

void BottomPanel::addTerminal(Place place)
{
    addPage(new TerminalPage(m_session, place));
}

void BottomPanel::adoptTerminal(const TerminalInfo &terminal)

{
    addPage(new TerminalPage(m_session, terminal));
}

void BottomPanel::showFile(const FileContent &file, int line)
{
    auto *page =
        lastPage<FilePage>(m_pages, [&file](const FilePage &each) { return each.path() == file.path; });
    if (!page) {
        page = new FilePage(m_session, m_highlighter, file);
        connect(page, &FilePage::editorRequested, this, &BottomPanel::editorRequested);
        addPage(page);
    }
    showPage(page);
    page->present(file, line);
}

void BottomPanel::showOutput(const OutputSource &source, const QList<BackgroundJob> &jobs)
{
    if (auto *page = lastPage<OutputPage>(
            m_pages, [&source](const OutputPage &each) { return each.key() == source.key(); }))
        showPage(page);
    else
        addPage(new OutputPage(m_session, source, jobs));
}

PanelPage *BottomPanel::currentPage() const
{
    return m_pages.value(m_tabs->currentIndex());
}

bool BottomPanel::containsFocus() const
{
    return isAncestorOf(window()->focusWidget());
}

void BottomPanel::showNeighbour(int direction)
{
    if (const qsizetype count = m_pages.size(); count > 0)
        showPage(m_pages.at((m_tabs->currentIndex() + direction + count) % count));
}

void BottomPanel::closeTab(PanelPage *page)
{
    if (page->runningProgram().isEmpty())
        removePage(page);
    else
        MessageDialog::confirm(page, tr("Close this terminal?"),
                               tr("%1 is still running, and will be ended.").arg(page->runningProgram()),
                               tr("Close"), [this, page] { removePage(page); });
}

QString BottomPanel::runningProgram() const
{
    const auto *busy =
        lastPage<PanelPage>(m_pages, [](const PanelPage &page) { return !page.runningProgram().isEmpty(); });
    return busy ? busy->runningProgram() : QString();
}

void BottomPanel::addPage(PanelPage *page)
{
    m_pages.append(page);
    m_stack->addWidget(page);
    m_tools->layout()->addWidget(page->tools());
    m_tabs->addTab({});
    updateLabel(page);
    connect(page, &PanelPage::labelChanged, this, [this, page] { updateLabel(page); });
    connect(page, &PanelPage::closeRequested, this, [this, page] { removePage(page); });
    connect(page, &PanelPage::attachmentMade, this, &BottomPanel::attachmentMade);
    connect(page, &PanelPage::placeActivated, this, &BottomPanel::placeActivated);
    showPage(page);
    fixTabOrder(*this);
}

void BottomPanel::showPage(PanelPage *page)
{
    m_tabs->setCurrentIndex(int(m_pages.indexOf(page)));
    page->setFocus();
}

void BottomPanel::removePage(PanelPage *page)
{
    const int index = int(m_pages.indexOf(page));
    const bool hadFocus = containsFocus();
    if (auto *terminal = qobject_cast<TerminalPage *>(page))
        terminal->hangUp();
    page->disconnect(this);
    m_pages.remove(index);
    m_tabs->removeTab(index);
    if (m_pages.isEmpty())
        emit hideRequested();
    else if (hadFocus)
        currentPage()->setFocus();
    m_stack->removeWidget(page);
    page->tools()->setParent(page);
    page->deleteLater();
    showCurrent();
}

void BottomPanel::showCurrent()
{
    for (PanelPage *page : std::as_const(m_pages))
        page->tools()->setVisible(page == currentPage());
    if (currentPage())
        m_stack->setCurrentWidget(currentPage());
    emit changed();
}

void BottomPanel::updateLabel(PanelPage *page)
{
    const int index = int(m_pages.indexOf(page));
    m_tabs->setLabel(index, page->label());
    page->focusProxy()->setAccessibleName(m_tabs->tabText(index).replace(u"&&"_s, u"&"_s));
    emit changed();
}

} // namespace systole
