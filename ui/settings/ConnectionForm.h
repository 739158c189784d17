#pragma once

#include "core/session/Backend.h"

#include <QWidget>

class QLineEdit;

namespace systole {

class Button;
class PlanSignIn;
class SpanLabel;
class Surface;
class TextLabel;

/// Lets the user enter one provider's address and API key, and test the connection.
class ConnectionForm : public QWidget
{
    Q_OBJECT

public:
    explicit ConnectionForm(Backend &backend, QWidget *parent = nullptr);

    /// Shows `provider`, and discards any input that has not been committed.
    void present(const Provider &provider, bool showsAddress);
    /// Returns the provider with the address as typed. Its base URL is empty if that address is invalid.
    Provider provider() const;
    /// Returns true if the form has a valid address and, if the provider needs one, a key.
    bool isComplete() const;
    /// Returns true if the provider has a key, or has passed the connection test without one.
    bool hasKeyOrPassedTest() const { return hasKey() || m_hasPassed; }

    /// Passes the typed key, if any, to the backend, which stores it for the address that is shown.
    void commitKey();
    /// Sets the model with which the test conversation is played.
    void setModel(const QString &id) { m_provider.model = id; }

    void addBeforeAddress(QWidget *widget);
    /// Adds `widget` to the test result, where it is visible only after a successful test.
    void addToOutcome(QWidget *widget);

signals:
    void changed();
    /// Emitted when the user has finished editing the address, and the new address is valid.
    void addressEntered();
    /// Emitted when the connection test passes, with the models that the server lists.
    void connected(const QList<systole::ServedModel> &models);
    /// Emitted when a key is passed to the backend. The key works for this run even if `storing` fails, which
    /// may happen after the form is destroyed.
    void keySaveStarted(const QFuture<systole::Result<void>> &storing);

private:
    bool hasKey() const { return m_keySource != KeySource::None; }
    QWidget *makeOutcome();
    void lookForKey();
    void finishAddress();
    void test();
    void openDoctor();
    void showOutcome(const QString &text, bool good);
    QString storageText() const;
    void refresh();

    Backend &m_backend;
    Provider m_provider;
    KeySource m_keySource = KeySource::None;
    std::stop_source m_attempt; ///< Cancels a pending key lookup or test once the form's contents change.
    bool m_isTesting = false;
    bool m_hasPassed = false;
    QWidget *m_addressLine;
    QWidget *m_keyLines;
    PlanSignIn *m_plan;
    QLineEdit *m_address;
    QLineEdit *m_key;
    Button *m_test;
    TextLabel *m_storage;
    Surface *m_outcome;
    SpanLabel *m_outcomeTitle;
    TextLabel *m_outcomeText;
    QWidget *m_afterSuccess;
};

} // namespace systole
