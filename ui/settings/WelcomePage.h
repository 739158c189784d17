#pragma once

#include "core/session/Backend.h"

#include <QButtonGroup>
#include <QWidget>

class QGridLayout;

namespace systole {

class Button;
class ConnectionForm;
class ModelPicker;
class SpanLabel;
class StepBadge;
class TextLabel;

/// The first-run page, on which the user picks a provider, enters its key and opens a folder.
class WelcomePage : public QWidget
{
    Q_OBJECT

public:
    explicit WelcomePage(Backend &backend, QWidget *parent = nullptr);

    /// Shows `settings`. `destination` names the project to open next. If it is empty, the page offers to
    /// pick a folder.
    void present(const Settings &settings, const QString &destination);
    QString destination() const { return m_destination; }
    /// Returns the chosen model if the user has set up a provider other than the one that present() showed.
    std::optional<ModelName> pickedModel() const;
    void showProblem(const QString &text);

    /// Saves the chosen provider, model and key. They apply to new sessions once the future finishes.
    QFuture<Result<void>> commit();

signals:
    void folderRequested();
    void remoteFolderRequested();
    /// Emitted instead of folderRequested() if there is a destination() to open.
    void continueRequested();
    void saveStarted(const QFuture<systole::Result<void>> &saving);
    /// Emitted if the key could not be stored. The key still works for this run.
    void keyNotStored(const QString &explanation);

private:
    void addProviderStep(QGridLayout *grid);
    void addConnectionStep(QGridLayout *grid);
    void addFolderStep(QGridLayout *grid);
    QList<Provider> otherProviders() const;
    void offerOthers();
    void choose(const QString &name);
    void save(const UserSetting &setting);
    void refresh();

    Backend &m_backend;
    Settings m_settings; ///< The settings as they are saved.
    QString m_presented;
    QString m_model;
    QString m_destination;
    QFuture<Result<void>> m_lastSave = readyFuture(Result<void>());
    QButtonGroup m_cards;
    StepBadge *m_connectionBadge;
    StepBadge *m_folderBadge;
    SpanLabel *m_connectionTitle;
    ConnectionForm *m_connection;
    Button *m_others;
    ModelPicker *m_modelPicker;
    Button *m_open;
    TextLabel *m_problem;
};

} // namespace systole
