#pragma once

#include "ui/panel/OutputPage.h"
#include "ui/widgets/Widgets.h"

class QStackedWidget;

namespace systole {

class Button;
class Highlighter;
class PanelTabs;

/// The panel below the chat, whose tabs are a session's terminals, logs and files.
class BottomPanel : public Surface
{
    Q_OBJECT

public:
    BottomPanel(SessionConnection &session, Highlighter &highlighter, QWidget *parent = nullptr);

    void apply(const Event &event);

    /// Goes to the current or the last terminal that runs in `place`, or opens a new one.
    void showTerminal(Place place);
    void addTerminal(Place place);
    /// Adds a tab for a terminal that an earlier window has opened.
    void adoptTerminal(const TerminalInfo &terminal);
    void showFile(const FileContent &file, int line);
    void showOutput(const OutputSource &source, const QList<BackgroundJob> &jobs);

    /// Returns null if the panel has no tabs.
    PanelPage *currentPage() const;
    bool containsFocus() const;
    /// Goes to the next tab if `direction` is 1, or to the previous tab if it is -1.
    void showNeighbour(int direction);
    /// Asks first if closing the tab would end a program.
    void closeTab(PanelPage *page);
    /// Returns a program that runs in one of the terminals. Empty if there is none.
    QString runningProgram() const;

signals:
    /// Emitted when another tab becomes current, or when a tab's label changes.
    void changed();
    void newTerminalRequested();
    void maximizeRequested();
    /// Emitted when the user closes the panel, or its last tab.
    void hideRequested();
    void attachmentMade(const QString &name, const QString &text);
    void placeActivated(const systole::FilePlace &place);
    void editorRequested(const QString &path, int line);

private:
    void addPage(PanelPage *page);
    void showPage(PanelPage *page);
    void removePage(PanelPage *page);
    void showCurrent();
    void updateLabel(PanelPage *page);

    SessionConnection &m_session;
    Highlighter &m_highlighter;
    QList<PanelPage *> m_pages; ///< In the order of the tabs.
    PanelTabs *m_tabs;
    QWidget *m_tools;
    QStackedWidget *m_stack;
};

} // namespace systole
